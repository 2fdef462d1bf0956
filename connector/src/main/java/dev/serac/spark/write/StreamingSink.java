package dev.serac.spark.write;

import dev.serac.commit.JobVersion;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.connector.write.streaming.StreamingDataWriterFactory;
import org.apache.spark.sql.connector.write.streaming.StreamingWrite;

/** Commits each epoch of a stream once, also when Spark runs it again after a restart. */
final class StreamingSink implements StreamingWrite {
  // Apache Iceberg's keys, so that a running job may change engines.
  private static final String QUERY_ID = "spark.sql.streaming.queryId";
  private static final String EPOCH_ID = "spark.sql.streaming.epochId";

  private final SeracWrite write;
  private final String queryId;

  StreamingSink(SeracWrite write, String queryId) {
    this.write = write;
    this.queryId = queryId;
  }

  @Override
  public StreamingDataWriterFactory createStreamingWriterFactory(PhysicalWriteInfo info) {
    return write.createBatchWriterFactory(info);
  }

  @Override
  public boolean useCommitCoordinator() {
    return write.useCommitCoordinator();
  }

  @Override
  public void commit(long epochId, WriterCommitMessage[] messages) {
    write.commit(
        messages,
        change ->
            change
                .summary(QUERY_ID, queryId)
                .summary(EPOCH_ID, Long.toString(epochId))
                // Unlike a summary, this outlives the snapshot.
                .transaction(new JobVersion("stream." + queryId, epochId))
                .unless(table -> hasLanded(table, epochId)));
  }

  @Override
  public void abort(long epochId, WriterCommitMessage[] messages) {
    write.abort(messages);
  }

  private boolean hasLanded(TableMetadata table, long epochId) {
    return table.head(write.branch()).stream()
        .flatMap(head -> table.ancestry(head.snapshotId()).stream())
        .map(Snapshot::summary)
        .filter(summary -> queryId.equals(summary.get(QUERY_ID)))
        .anyMatch(summary -> Long.parseLong(summary.getOrDefault(EPOCH_ID, "-1")) >= epochId);
  }

  @Override
  public String toString() {
    return write.toString();
  }
}
