package dev.serac.commit.upkeep;

import static dev.serac.format.properties.TableProperties.ADAPTIVE_ROW_LEVEL;
import static dev.serac.format.properties.TableProperties.DELETE_MODE;
import static dev.serac.format.properties.TableProperties.MERGE_MODE;
import static dev.serac.format.properties.TableProperties.UPDATE_MODE;

import dev.serac.format.Snapshot;
import dev.serac.format.properties.Property;
import dev.serac.format.properties.RowLevelMode;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;

/** What the latest row-level changes cost, of the kinds that would still replace whole files. */
record WriteAmplification(int statements, long rowsChanged, long rowsWritten) {
  private static final int STATEMENTS_LOOKED_AT = 20;
  private static final int MIN_STATEMENTS = 3;
  private static final long MIN_ROWS_WRITTEN = 1000;
  private static final double MAX_RATIO = 10;

  static WriteAmplification of(List<Snapshot> newestFirst, Map<String, String> properties) {
    List<Map<String, String>> summaries =
        newestFirst.stream()
            .map(Snapshot::summary)
            .filter(summary -> summary.containsKey("serac.rows-copied"))
            .limit(STATEMENTS_LOOKED_AT)
            .filter(
                summary ->
                    !ADAPTIVE_ROW_LEVEL.in(properties)
                        && modeOf(summary).in(properties) == RowLevelMode.COPY_ON_WRITE)
            .toList();
    long fresh = sum(summaries, "inserted") + sum(summaries, "updated");
    return new WriteAmplification(
        summaries.size(), fresh + sum(summaries, "deleted"), fresh + sum(summaries, "copied"));
  }

  double ratio() {
    return (double) rowsWritten / Math.max(1, rowsChanged);
  }

  boolean isExcessive() {
    return statements >= MIN_STATEMENTS && rowsWritten >= MIN_ROWS_WRITTEN && ratio() >= MAX_RATIO;
  }

  private static Property<RowLevelMode> modeOf(Map<String, String> summary) {
    if (summary.keySet().stream().anyMatch(key -> key.startsWith("spark.merge-into."))) {
      return MERGE_MODE;
    }
    return sum(List.of(summary), "updated") > 0 ? UPDATE_MODE : DELETE_MODE;
  }

  private static long sum(List<Map<String, String>> summaries, String fate) {
    return summaries.stream()
        .mapToLong(summary -> NumberUtils.toLong(summary.get("serac.rows-" + fate)))
        .sum();
  }
}
