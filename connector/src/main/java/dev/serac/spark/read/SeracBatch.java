package dev.serac.spark.read;

import com.google.common.base.Suppliers;
import dev.serac.expression.Expression;
import dev.serac.format.DataFile;
import dev.serac.format.Schema;
import dev.serac.scan.FileTask;
import dev.serac.spark.read.file.Projections;
import dev.serac.spark.read.filter.SharedFilter;
import dev.serac.spark.read.split.Grouping;
import dev.serac.spark.read.split.Split;
import dev.serac.spark.read.split.SplitOptions;
import dev.serac.spark.read.split.SplitPlanner;
import dev.serac.spark.session.OpenTable;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.partitioning.Partitioning;
import org.jspecify.annotations.Nullable;

/** A scan's files as splits, and what executors need to read them. */
final class SeracBatch implements Batch {
  private final ScanRequest request;
  private final FileChoice files;
  private final @Nullable Grouping grouping;
  private final Supplier<List<Split>> splits = Suppliers.memoize(this::planSplits);
  private final Supplier<PartitionReaderFactory> readers = Suppliers.memoize(this::planReaders);

  SeracBatch(ScanRequest request, FileChoice files, @Nullable Grouping grouping) {
    this.request = request;
    this.files = files;
    this.grouping = grouping;
  }

  /** Fewer files, grouped as before. */
  SeracBatch narrowedTo(FileChoice fewer) {
    return new SeracBatch(request, fewer, grouping);
  }

  Optional<Partitioning> partitioning() {
    return Optional.ofNullable(grouping).map(keys -> keys.partitioning(splits.get().size()));
  }

  @Override
  public InputPartition[] planInputPartitions() {
    return splits.get().toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return readers.get();
  }

  private List<Split> planSplits() {
    List<FileTask> tasks = enoughForLimit(files.plan().tasks());
    SplitOptions options = request.options().splits();
    SplitPlanner planner =
        request.wholeFiles()
            ? SplitPlanner.forChanging(options, tasks)
            : SplitPlanner.forReading(options, tasks);
    return grouping == null
        ? planner.split(tasks).stream().<Split>map(Split.Mixed::new).toList()
        : grouping.split(planner, tasks);
  }

  /**
   * With a limit no filter is left, so a file without deletes yields as many rows as it records.
   */
  private List<FileTask> enoughForLimit(List<FileTask> tasks) {
    long certainRows = 0;
    int count = 0;
    while (count < tasks.size() && certainRows < request.limit()) {
      FileTask task = tasks.get(count++);
      certainRows += task.deletes().isEmpty() ? Math.max(0, task.file().recordCount()) : 0;
    }
    return tasks.subList(0, count);
  }

  private PartitionReaderFactory planReaders() {
    OpenTable table = files.table();
    Schema filterColumns =
        Projections.select(
            table.schema(), request.rowFilter().and(request.restriction()).fieldIds());
    boolean hasEqualityDeletes =
        files.plan().tasks().stream()
            .flatMap(task -> task.deletes().stream())
            .anyMatch(entry -> entry.file().content() == DataFile.Content.EQUALITY_DELETES);
    Broadcast<SharedFilter> restriction =
        request.restriction() == Expression.TRUE
            ? null
            : JavaSparkContext.fromSparkContext(SparkSession.active().sparkContext())
                .broadcast(new SharedFilter(request.restriction()));
    return new SplitReaders(
        TaskReaders.reading(
            table, request.options(), request.projection(), filterColumns, hasEqualityDeletes),
        request.rowFilter(),
        restriction,
        request.limit(),
        request.options().columnar());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SeracBatch that
        && request.equals(that.request)
        && files.equals(that.files);
  }

  @Override
  public int hashCode() {
    return files.hashCode();
  }
}
