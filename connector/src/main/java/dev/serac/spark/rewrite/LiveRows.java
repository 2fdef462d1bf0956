package dev.serac.spark.rewrite;

import dev.serac.scan.FileTask;
import dev.serac.spark.read.TaskReaders;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.jspecify.annotations.Nullable;

/** The rows of one file that no delete applies to. */
final class LiveRows implements AutoCloseable {
  private final String location;
  private final PartitionReader<InternalRow> reader;

  LiveRows(TaskReaders readers, FileTask task) {
    this.location = task.file().location();
    this.reader = readers.rows(task);
  }

  /** Valid until the next call; null at the end. */
  @Nullable InternalRow next() {
    try {
      return reader.next() ? reader.get() : null;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + location, e);
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(reader);
  }
}
