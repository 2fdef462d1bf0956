package dev.serac.spark.compat;

import com.google.common.collect.Maps;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.MergeSummary;
import org.apache.spark.sql.connector.write.WriteSummary;
import org.apache.spark.sql.connector.write.WriterCommitMessage;

/** A write that takes Spark's own counts of a MERGE's target rows. Spark 4.0 gives none. */
public interface MergeCountsSince41 extends BatchWrite {
  void commitWithCounts(WriterCommitMessage[] messages, Map<String, Long> counts);

  @Override
  default void commit(WriterCommitMessage[] messages) {
    commitWithCounts(messages, Map.of());
  }

  @Override
  default void commit(WriterCommitMessage[] messages, WriteSummary summary) {
    Map<String, Long> counts = new LinkedHashMap<>();
    if (summary instanceof MergeSummary merge) {
      counts.put("copied", merge.numTargetRowsCopied());
      counts.put("deleted", merge.numTargetRowsDeleted());
      counts.put("updated", merge.numTargetRowsUpdated());
      counts.put("inserted", merge.numTargetRowsInserted());
      counts.put("matched-updated", merge.numTargetRowsMatchedUpdated());
      counts.put("matched-deleted", merge.numTargetRowsMatchedDeleted());
      counts.put("not-matched-by-source-updated", merge.numTargetRowsNotMatchedBySourceUpdated());
      counts.put("not-matched-by-source-deleted", merge.numTargetRowsNotMatchedBySourceDeleted());
    }
    commitWithCounts(messages, Maps.filterValues(counts, count -> count >= 0));
  }
}
