package dev.serac.spark.write;

import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.format.DataFile;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.files.NewFiles;
import dev.serac.spark.write.files.WriteJob;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.connector.distributions.Distribution;
import org.apache.spark.sql.connector.distributions.UnspecifiedDistribution;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.RequiresDistributionAndOrdering;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.connector.write.streaming.StreamingWrite;
import org.apache.spark.sql.types.StructType;

/** The driver's side of an append or an overwrite, of a batch or of one epoch of a stream. */
final class SeracWrite implements RequiresDistributionAndOrdering, BatchWrite {
  private final String queryId;
  private final SnapshotTarget target;
  private final WriteOptions options;
  private final WriteMode mode;
  private final Layout layout;
  private final InsertTasks tasks;
  private boolean commitTried;

  SeracWrite(OpenTable opened, LogicalWriteInfo info, Function<WriteModes, WriteMode> chooseMode) {
    StructType rowType = RowAligner.namedAfter(opened.schema(), info.schema());
    OpenTable evolved =
        MergedSchema.apply(opened, new WriteOptions(opened, info.options()), rowType);
    queryId = info.queryId();
    target = new SnapshotTarget(evolved, info.options().asCaseSensitiveMap());
    OpenTable table = target.table();
    options = new WriteOptions(table, info.options());
    mode = chooseMode.apply(new WriteModes(table, options));
    RowAligner aligner = new RowAligner(table.name(), table.schema(), rowType);
    layout = new Layout(table, options, info.schema());
    tasks =
        new InsertTasks(
            new WriteJob(table),
            NewFiles.of(table, options, table.schema(), layout.order()),
            aligner);
  }

  @Override
  public Distribution requiredDistribution() {
    return layout.distribution();
  }

  /** Adaptive execution may split a large partition and join small ones. */
  @Override
  public boolean distributionStrictlyRequired() {
    return false;
  }

  @Override
  public long advisoryPartitionSizeInBytes() {
    return layout.distribution() instanceof UnspecifiedDistribution
        ? 0
        : options.advisoryPartitionSizeBytes();
  }

  @Override
  public SortOrder[] requiredOrdering() {
    return layout.ordering();
  }

  @Override
  public BatchWrite toBatch() {
    return this;
  }

  @Override
  public StreamingWrite toStreaming() {
    return new StreamingSink(this, queryId);
  }

  @Override
  public InsertTasks createBatchWriterFactory(PhysicalWriteInfo info) {
    return tasks;
  }

  /** Each attempt writes files of its own, and only the reported ones are committed. */
  @Override
  public boolean useCommitCoordinator() {
    return false;
  }

  @Override
  public void commit(WriterCommitMessage[] messages) {
    commit(messages, change -> {});
  }

  void commit(WriterCommitMessage[] messages, Consumer<SnapshotChange.Builder> addition) {
    List<DataFile> added = InsertTasks.filesOf(messages);
    SnapshotChange.Builder change = target.newChange().add(added);
    addition.accept(change);
    if (mode.complete(change, added)) {
      commitTried = true;
      target.commit(change);
    }
  }

  /** Only the commit can know whether it may have landed, so it cleans up after itself. */
  @Override
  public void abort(WriterCommitMessage[] messages) {
    if (!commitTried) {
      tasks.job().discard(InsertTasks.filesOf(messages));
    }
  }

  boolean takesBatches() {
    return tasks.takesBatches();
  }

  String branch() {
    return target.branch();
  }

  @Override
  public String toString() {
    return "SeracWrite(" + target.table().name() + ", " + mode.getClass().getSimpleName() + ")";
  }
}
