package dev.serac.spark.rowlevel;

import dev.serac.format.DataFile;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.spark.write.RowCounts;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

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

  /** How many files were encoded anew for each reason. */
  final Map<String, Integer> fallbacks = new TreeMap<>();

  RowCounts rows = RowCounts.NONE;
  long bytesCopied;
  long bytesEncoded;

  static TaskChanges sum(List<TaskChanges> tasks) {
    TaskChanges sum = new TaskChanges();
    for (TaskChanges task : tasks) {
      sum.added.addAll(task.added);
      sum.replaced.addAll(task.replaced);
      sum.masked.addAll(task.masked);
      sum.superseded.addAll(task.superseded);
      task.fallbacks.forEach((reason, files) -> sum.fallbacks.merge(reason, files, Integer::sum));
      sum.rows = sum.rows.plus(task.rows);
      sum.bytesCopied += task.bytesCopied;
      sum.bytesEncoded += task.bytesEncoded;
    }
    return sum;
  }

  Map<String, String> summary() {
    Map<String, String> summary = rows.summary();
    if (!replaced.isEmpty()) {
      summary.put("serac.bytes-copied", Long.toString(bytesCopied));
      summary.put("serac.bytes-encoded", Long.toString(bytesEncoded));
    }
    if (!fallbacks.isEmpty()) {
      summary.put("serac.splice-fallbacks", fallbacks.toString());
    }
    return summary;
  }
}
