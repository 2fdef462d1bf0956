package dev.serac.spark.write;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a row-level change cost. Copied rows are those rewritten only because they share a file. */
public record RowCounts(long inserted, long updated, long deleted, long copied)
    implements Serializable {
  public static final RowCounts NONE = new RowCounts(0, 0, 0, 0);

  public RowCounts plus(RowCounts other) {
    return new RowCounts(
        inserted + other.inserted,
        updated + other.updated,
        deleted + other.deleted,
        copied + other.copied);
  }

  public Map<String, String> summary() {
    long changed = inserted + updated + deleted;
    double amplification = changed == 0 ? 0 : (double) (inserted + updated + copied) / changed;
    Map<String, String> summary = new LinkedHashMap<>();
    summary.put("serac.rows-inserted", Long.toString(inserted));
    summary.put("serac.rows-updated", Long.toString(updated));
    summary.put("serac.rows-deleted", Long.toString(deleted));
    summary.put("serac.rows-copied", Long.toString(copied));
    summary.put(
        "serac.write-amplification", java.math.BigDecimal.valueOf(amplification).toPlainString());
    return summary;
  }
}
