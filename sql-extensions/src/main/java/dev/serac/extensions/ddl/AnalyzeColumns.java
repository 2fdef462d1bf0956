package dev.serac.extensions.ddl;

import dev.serac.spark.session.OpenTable;
import dev.serac.spark.statistics.DistinctCounts;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * {@code ANALYZE TABLE}. Rows and bytes are always known from metadata, so it counts distinct
 * values, and keeps the counts of the columns that it does not name.
 *
 * @param columns null for all
 */
record AnalyzeColumns(OpenTable table, @Nullable List<String> columns) implements Statement {
  @Override
  public void run(SparkSession session) {
    DistinctCounts counts = new DistinctCounts(session, table.refreshed());
    if (columns == null) {
      counts.compute(counts.allColumns());
    } else if (!columns.isEmpty()) {
      counts.compute(
          Stream.concat(counts.named(columns).stream(), counts.counted().stream()).toList());
    }
  }
}
