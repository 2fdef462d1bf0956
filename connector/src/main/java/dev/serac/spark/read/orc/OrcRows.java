package dev.serac.spark.read.orc;

import dev.serac.spark.orc.OneFileSystem;
import dev.serac.spark.orc.OrcSchemas;
import dev.serac.spark.read.file.FileBatches;
import dev.serac.spark.read.file.FileErrors;
import dev.serac.spark.read.file.FileRead;
import dev.serac.spark.read.file.RowBatches;
import dev.serac.spark.read.orc.OrcDecoders.ValueDecoder;
import dev.serac.spark.read.rows.FieldLookup;
import dev.serac.spark.read.rows.InputFileStream;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** The rows of those stripes of an ORC file that start in a range of its bytes. */
public final class OrcRows implements RowBatches.Rows {
  private static final int BATCH_ROWS = 1024;

  private final InputFileStream content;
  private final RecordReader records;
  private final VectorizedRowBatch batch;
  private final StructColumnVector columns;
  private final ValueDecoder decoder;
  private long firstOfBatch;
  private int next;

  public static FileBatches open(FileRead read) throws IOException {
    InputFileStream content = new InputFileStream(read);
    try {
      return new RowBatches(read, new OrcRows(read, content));
    } catch (IOException | RuntimeException failure) {
      content.release();
      throw failure;
    }
  }

  private OrcRows(FileRead read, InputFileStream content) throws IOException {
    this.content = content;
    OrcFile.ReaderOptions options =
        OrcFile.readerOptions(new Configuration(false))
            .filesystem(OneFileSystem.reading(content))
            .maxLength(read.file().fileSizeBytes())
            .useUTCTimestamp(true);
    try (Reader reader = OrcFile.createReader(OneFileSystem.newPath(), options)) {
      FileErrors.checkRecordCount(read.file(), reader.getNumberOfRows());
      TypeDescription stored = reader.getSchema();
      // Iceberg's writers store proleptic dates whichever calendar the footer names. Those that
      // write no field ids, such as Hive and Spark, mean what it says.
      options.convertToProlepticGregorian(
          reader.writerUsedProlepticGregorian() || OrcSchemas.columnsById(stored).isEmpty());
      OrcDecoders decoders = new OrcDecoders(read.constants(), stored);
      this.decoder = decoders.struct(read.columns().columns(), stored, FieldLookup.of(read));
      this.batch = stored.createRowBatch(BATCH_ROWS);
      this.columns = new StructColumnVector(BATCH_ROWS, batch.cols);
      this.records =
          reader.rows(
              reader
                  .options()
                  .include(decoders.included())
                  .range(read.start(), read.end() - read.start()));
    }
  }

  @Override
  public @Nullable InternalRow next() throws IOException {
    if (next == batch.size) {
      firstOfBatch = records.getRowNumber();
      next = 0;
      if (!records.nextBatch(batch)) {
        return null;
      }
    }
    return (InternalRow) decoder.read(columns, next++);
  }

  @Override
  public long position() {
    return firstOfBatch + next - 1;
  }

  @Override
  public void close() throws IOException {
    content.release();
    records.close();
  }
}
