package dev.serac.spark.rowlevel;

import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.format.Operation;
import dev.serac.scan.FileTask;
import dev.serac.spark.compat.MergeCountsSince41;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Shipped;
import dev.serac.spark.session.StatementReads;
import dev.serac.spark.write.Layout;
import dev.serac.spark.write.SnapshotTarget;
import dev.serac.spark.write.WriteOptions;
import dev.serac.spark.write.files.TaskResult;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.connector.distributions.Distribution;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.write.DeltaBatchWrite;
import org.apache.spark.sql.connector.write.DeltaWrite;
import org.apache.spark.sql.connector.write.DeltaWriterFactory;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.RequiresDistributionAndOrdering;
import org.apache.spark.sql.connector.write.RowLevelOperation.Command;
import org.apache.spark.sql.connector.write.WriterCommitMessage;

/** The driver's side of a row-level write: it plans the shuffle, and commits what tasks report. */
final class RowChangeWrite
    implements DeltaWrite, DeltaBatchWrite, MergeCountsSince41, RequiresDistributionAndOrdering {
  private static final String MERGE_COUNT = "spark.merge-into.num-target-rows-";

  private final RowChanges operation;
  private final SnapshotTarget target;
  private final StatementReads reads = StatementReads.current();
  private final Shuffle shuffle;
  private final RowChangeTasks tasks;
  private TaskChanges changes = new TaskChanges();
  private boolean commitTried;

  RowChangeWrite(RowChanges operation, LogicalWriteInfo info) {
    OpenTable table = operation.table();
    // Spark may take the metadata columns that a statement uses for columns to write.
    if (operation.command() != Command.DELETE
        && info.schema().size() > table.schema().columns().size()) {
      throw RowLevelErrors.metadataColumnsInRows(table.name());
    }
    WriteOptions options = new WriteOptions(table, info.options());
    Layout layout = new Layout(table, options, info.schema());
    Shipped<ScannedFiles> files = new Shipped<>(new ScannedFiles(operation.scan().files()));
    this.operation = operation;
    this.target = new SnapshotTarget(table, info.options().asCaseSensitiveMap());
    this.shuffle = Shuffle.of(operation, files, layout);
    this.tasks = RowChangeTasks.of(operation, options, files, layout);
  }

  @Override
  public Distribution requiredDistribution() {
    return shuffle.distribution();
  }

  @Override
  public int requiredNumPartitions() {
    return shuffle.tasks();
  }

  @Override
  public SortOrder[] requiredOrdering() {
    return shuffle.ordering().toArray(SortOrder[]::new);
  }

  @Override
  public DeltaBatchWrite toBatch() {
    return this;
  }

  @Override
  public DeltaWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
    return tasks;
  }

  @Override
  public boolean useCommitCoordinator() {
    return false;
  }

  @Override
  public void commitWithCounts(WriterCommitMessage[] messages, Map<String, Long> counts) {
    Map<String, String> sparkCounts = new LinkedHashMap<>();
    counts.forEach((name, count) -> sparkCounts.put(MERGE_COUNT + name, count.toString()));
    changes = TaskChanges.sum(TaskResult.all(messages, TaskChanges.class));
    BitSet touched = new BitSet();
    SnapshotChange.Builder change =
        target
            .newChange()
            .operation(
                operation.command() == Command.DELETE ? Operation.DELETE : Operation.OVERWRITE)
            .add(changes.added)
            .replace(claim(changes.replaced, touched))
            .mask(claim(changes.masked, touched))
            .remove(changes.superseded)
            .positions(tasks.replacements().readers()::deletedPositions)
            .summary(changes.summary())
            .summary(sparkCounts);
    operation.scan().checks(reads).forEach(change::check);
    commitTried = true;
    target.commit(change);
  }

  /** Two tasks that each copied one file would double its rows. */
  private List<FileTask> claim(List<Integer> numbers, BitSet touched) {
    ScannedFiles files = tasks.files().value();
    for (int number : numbers) {
      if (touched.get(number)) {
        throw RowLevelErrors.outOfOrder(files.get(number).file().location());
      }
      touched.set(number);
    }
    return numbers.stream().map(files::get).toList();
  }

  /** Only the commit can know whether it may have landed, so it cleans up after itself. */
  @Override
  public void abort(WriterCommitMessage[] messages) {
    if (!commitTried) {
      tasks.job().discard(TaskChanges.sum(TaskResult.all(messages, TaskChanges.class)).added);
    }
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return RowChangeMetrics.all();
  }

  @Override
  public CustomTaskMetric[] reportDriverMetrics() {
    return RowChangeMetrics.of(changes);
  }

  @Override
  public String toString() {
    return operation.description() + " (" + operation.treatment() + ")";
  }
}
