package dev.serac.catalog.hive;

import java.util.concurrent.TimeUnit;

/** Pauses that grow, until a time is up. */
final class Backoff {
  private final long startNanos = System.nanoTime();
  private final long maxWaitMillis;
  private final long totalMillis;
  private long waitMillis;

  Backoff(long minWaitMillis, long maxWaitMillis, long totalMillis) {
    this.waitMillis = Math.min(minWaitMillis, maxWaitMillis);
    this.maxWaitMillis = maxWaitMillis;
    this.totalMillis = totalMillis;
  }

  /** Returns false if the time is up, or the thread was interrupted. */
  boolean pause() {
    long leftMillis = totalMillis - elapsedMillis();
    if (leftMillis <= 0) {
      return false;
    }
    try {
      Thread.sleep(Math.min(waitMillis, leftMillis));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
    waitMillis = Math.min(maxWaitMillis, waitMillis + waitMillis / 2 + 1);
    return true;
  }

  long elapsedMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
  }
}
