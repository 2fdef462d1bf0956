package dev.serac.spark.rowlevel;

import dev.serac.format.DataFile;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.spark.rewrite.SpliceCost;
import dev.serac.spark.write.RowCounts;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What one task did or, added up, all of them. Files are named by their {@link ScannedFiles}
 * number.
 */
final class TaskChanges implements Serializable {
  private static final long serialVersionUID = 1L;

  final List<DataFile> added = new ArrayList<>();
  final List<Integer> replaced = new ArrayList<>();
  final List<Integer> masked = new ArrayList<>();

  /** Position delete files whose positions are now in an added one. */
  final List<ManifestEntry> superseded = new ArrayList<>();

  RowCounts rows = RowCounts.NONE;
  SpliceCost cost = SpliceCost.NONE;

  static TaskChanges sum(List<TaskChanges> tasks) {
    TaskChanges sum = new TaskChanges();
    for (TaskChanges task : tasks) {
      sum.added.addAll(task.added);
      sum.replaced.addAll(task.replaced);
      sum.masked.addAll(task.masked);
      sum.superseded.addAll(task.superseded);
      sum.rows = sum.rows.plus(task.rows);
      sum.cost = sum.cost.plus(task.cost);
    }
    return sum;
  }

  Map<String, String> summary() {
    Map<String, String> summary = rows.summary();
    summary.putAll(cost.summary());
    return summary;
  }
}
