package dev.serac.spark.write;

import dev.serac.format.DataFile;
import dev.serac.format.Partition;
import dev.serac.spark.encode.RowWriter;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Writes the rows of one partition, and starts a new file whenever one has the target size. */
final class RollingWriter {
  private static final int ROWS_BETWEEN_CHECKS = 1000;

  private final NewFiles settings;
  private final TaskFiles files;
  private final Partition partition;
  private final Consumer<DataFile> finished;
  private @Nullable RowWriter current;
  private int uncheckedRows;

  RollingWriter(
      NewFiles settings, TaskFiles files, Partition partition, Consumer<DataFile> finished) {
    this.settings = settings;
    this.files = files;
    this.partition = partition;
    this.finished = finished;
  }

  Partition partition() {
    return partition;
  }

  void write(InternalRow row) {
    RowWriter writer = current;
    if (writer == null) {
      RowWriters writers = settings.writers();
      writer =
          writers.open(files.createData(settings.spec().specId(), partition, writers.format()));
      current = writer;
    }
    writer.write(row);
    if (++uncheckedRows == ROWS_BETWEEN_CHECKS) {
      uncheckedRows = 0;
      if (writer.estimatedSizeBytes() >= settings.targetSizeBytes()) {
        finishFile();
      }
    }
  }

  long bufferedBytes() {
    return current == null ? 0 : current.bufferedBytes();
  }

  void finishFile() {
    if (current != null) {
      finished.accept(
          current
              .finish()
              .as(DataFile.Content.DATA)
              .partition(settings.spec().specId(), partition)
              .sortOrderId(settings.sortOrderId())
              .build());
      current = null;
    }
  }

  void abort() {
    if (current != null) {
      current.abort();
      current = null;
    }
  }
}
