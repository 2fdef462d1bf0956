package dev.serac.spark.read.file;

import java.util.concurrent.atomic.AtomicLongArray;

/** What one task, and the threads that load its deletes, have read and skipped so far. */
public final class ReadCounters {
  public enum Counter {
    ROW_GROUPS_READ("rowGroupsRead", "row groups read"),
    ROW_GROUPS_SKIPPED("rowGroupsSkipped", "row groups skipped"),
    PAGES_READ("pagesRead", "pages read"),
    ROWS_SKIPPED("rowsSkipped", "rows skipped inside files"),
    ROWS_DELETED("rowsDeleted", "rows removed by delete files"),
    BYTES_READ("bytesRead", "bytes read");

    private final String key;
    private final String description;

    Counter(String key, String description) {
      this.key = key;
      this.description = description;
    }

    public String key() {
      return key;
    }

    public String description() {
      return description;
    }
  }

  private final AtomicLongArray counts = new AtomicLongArray(Counter.values().length);

  public void add(Counter counter, long amount) {
    counts.addAndGet(counter.ordinal(), amount);
  }

  public long count(Counter counter) {
    return counts.get(counter.ordinal());
  }
}
