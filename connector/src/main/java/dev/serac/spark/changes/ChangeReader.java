package dev.serac.spark.changes;

import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.FileTask;
import dev.serac.scan.changes.ChangeTask;
import dev.serac.spark.read.TaskReaders;
import java.io.IOException;
import java.util.Iterator;
import java.util.Objects;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads the changed rows of one file after another. */
final class ChangeReader implements PartitionReader<ColumnarBatch> {
  private record Open(ChangeTask task, PartitionReader<ColumnarBatch> batches) {}

  private final TaskReaders files;
  private final ChangeColumns columns;
  private final Iterator<ChangeTask> tasks;
  private @Nullable Open open;

  ChangeReader(TaskReaders files, ChangeColumns columns, Iterator<ChangeTask> tasks) {
    this.files = files;
    this.columns = columns;
    this.tasks = tasks;
  }

  @Override
  public boolean next() throws IOException {
    while (open == null || !open.batches().next()) {
      close();
      if (!tasks.hasNext()) {
        return false;
      }
      open = open(tasks.next());
    }
    return true;
  }

  @Override
  public ColumnarBatch get() {
    Open current = Objects.requireNonNull(open);
    return columns.complete(current.batches().get(), current.task());
  }

  @Override
  public void close() throws IOException {
    Open current = open;
    open = null;
    if (current != null) {
      current.batches().close();
    }
  }

  /** Null if no row has changed: new deletes that might touch a file often do not. */
  private @Nullable Open open(ChangeTask task) {
    FileTask except = task.except();
    if (except == null) {
      return new Open(task, files.batches(task.rows()));
    }
    // Of the rows that the other side hides, the reader returns those that this side shows.
    PositionSet hidden = files.deletedPositions(except);
    return hidden.isEmpty() ? null : new Open(task, files.batches(task.rows(), hidden));
  }
}
