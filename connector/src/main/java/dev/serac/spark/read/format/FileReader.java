package dev.serac.spark.read.format;

import dev.serac.spark.read.file.FileBatches;
import dev.serac.spark.read.file.FileErrors;
import dev.serac.spark.read.file.FileRead;
import java.io.IOException;
import org.apache.spark.sql.vectorized.ColumnVector;

/** The batches of a file of any format. Every failure names the file and its table. */
public final class FileReader implements FileBatches {
  private final FileRead read;
  private final FileBatches batches;

  public FileReader(FileRead read) {
    this.read = read;
    try {
      this.batches = FileFormats.open(read);
    } catch (IOException | RuntimeException failure) {
      throw FileErrors.cannotRead(read.table(), read.file(), failure);
    }
  }

  @Override
  public int next() {
    try {
      return batches.next();
    } catch (IOException | RuntimeException failure) {
      throw FileErrors.cannotRead(read.table(), read.file(), failure);
    }
  }

  @Override
  public ColumnVector[] columns() {
    return batches.columns();
  }

  @Override
  public long[] positions() {
    return batches.positions();
  }

  @Override
  public void close() {
    try {
      batches.close();
    } catch (IOException failure) {
      throw FileErrors.cannotRead(read.table(), read.file(), failure);
    }
  }
}
