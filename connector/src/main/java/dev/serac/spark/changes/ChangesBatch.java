package dev.serac.spark.changes;

import dev.serac.scan.FileTask;
import dev.serac.scan.changes.ChangeTask;
import dev.serac.spark.read.ReadOptions;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.read.split.SplitPlanner;
import dev.serac.spark.session.OpenTable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Shares the changed files of a query or a micro-batch out among Spark's tasks. */
record ChangesBatch(
    OpenTable table, Map<String, String> options, ChangeColumns columns, List<ChangeTask> tasks)
    implements Batch {

  private record Split(List<ChangeTask> tasks) implements InputPartition {}

  private record Readers(TaskReaders files, ChangeColumns columns)
      implements PartitionReaderFactory {
    @Override
    public boolean supportColumnarReads(InputPartition split) {
      return true;
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition split) {
      return new ChangeReader(files, columns, ((Split) split).tasks().iterator());
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition split) {
      throw new IllegalStateException("The scan told Spark that it is always columnar");
    }
  }

  @Override
  public InputPartition[] planInputPartitions() {
    // One file can be in several commits, so a task is known by its identity.
    IdentityHashMap<FileTask, ChangeTask> byFile = new IdentityHashMap<>();
    tasks.forEach(task -> byFile.put(task.rows(), task));
    List<FileTask> files = tasks.stream().map(ChangeTask::rows).toList();
    return SplitPlanner.forChanging(ReadOptions.of(table, options).splits(), files)
        .split(files)
        .stream()
        .map(
            slices ->
                new Split(
                    slices.stream()
                        .map(slice -> Objects.requireNonNull(byFile.get(slice.task())))
                        .toList()))
        .toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new Readers(TaskReaders.of(table, columns.stored(), options), columns);
  }

  /** Spark hashes plans often, and the tasks may be many. */
  @Override
  public int hashCode() {
    return tasks.size();
  }
}
