package dev.serac.spark.write.files;

import dev.serac.format.DataFile;
import dev.serac.format.Partition;
import dev.serac.spark.encode.ParquetRowWriter;
import dev.serac.spark.encode.RowWriter;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;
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
    RowWriter writer = writer();
    writer.write(row);
    count(writer, 1);
  }

  /** Only where {@link RowWriters#takesBatches}. */
  void write(ColumnarBatch batch) {
    for (int from = 0; from < batch.numRows(); ) {
      int rows = Math.min(batch.numRows() - from, ROWS_BETWEEN_CHECKS - uncheckedRows);
      ParquetRowWriter writer = (ParquetRowWriter) writer();
      writer.write(batch, from, from + rows);
      count(writer, rows);
      from += rows;
    }
  }

  long bufferedBytes() {
    return current == null ? 0 : current.bufferedBytes();
  }

  void flush() {
    if (current != null) {
      current.flush();
    }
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

  private RowWriter writer() {
    if (current == null) {
      RowWriters writers = settings.writers();
      current =
          writers.open(files.createData(settings.spec().specId(), partition, writers.format()));
    }
    return current;
  }

  private void count(RowWriter writer, int rows) {
    uncheckedRows += rows;
    if (uncheckedRows == ROWS_BETWEEN_CHECKS) {
      uncheckedRows = 0;
      if (writer.estimatedSizeBytes() >= settings.targetSizeBytes()) {
        finishFile();
      }
    }
  }
}
