package dev.serac.commit;

import static dev.serac.format.properties.TableProperties.COMMIT_MAX_WAIT_MS;
import static dev.serac.format.properties.TableProperties.COMMIT_MIN_WAIT_MS;
import static dev.serac.format.properties.TableProperties.COMMIT_NUM_RETRIES;
import static dev.serac.format.properties.TableProperties.COMMIT_TOTAL_TIMEOUT_MS;
import static dev.serac.format.properties.TableProperties.STATUS_CHECK_MAX_WAIT_MS;
import static dev.serac.format.properties.TableProperties.STATUS_CHECK_MIN_WAIT_MS;
import static dev.serac.format.properties.TableProperties.STATUS_CHECK_NUM_RETRIES;
import static dev.serac.format.properties.TableProperties.STATUS_CHECK_TOTAL_TIMEOUT_MS;

import com.google.common.math.LongMath;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** How long to go on trying. Pauses are random and grow, so that rivals fall out of step. */
public final class RetryBudget {
  /** A catalog that refuses one base so often is not refusing it for a rival's sake. */
  private static final int MAX_REFUSALS_OF_ONE_BASE = 12;

  private final long startNanos = System.nanoTime();
  private final int maxRetries;
  private final long minWaitMillis;
  private final long maxWaitMillis;
  private final long totalMillis;
  private int retries;
  private @Nullable Object refusedBase;
  private int refusalsOfBase;

  private RetryBudget(int maxRetries, long minWaitMillis, long maxWaitMillis, long totalMillis) {
    this.maxRetries = maxRetries;
    this.minWaitMillis = Math.min(minWaitMillis, maxWaitMillis);
    this.maxWaitMillis = maxWaitMillis;
    this.totalMillis = totalMillis;
  }

  /** For lost races, starting now. Retries are counted only where the table sets a count. */
  public static RetryBudget of(Map<String, String> tableProperties) {
    long minWait = COMMIT_MIN_WAIT_MS.in(tableProperties);
    return new RetryBudget(
        COMMIT_NUM_RETRIES.in(tableProperties).orElse(Integer.MAX_VALUE),
        minWait,
        COMMIT_MAX_WAIT_MS
            .setIn(tableProperties)
            .orElse(Math.max(minWait, COMMIT_MAX_WAIT_MS.defaultValue())),
        COMMIT_TOTAL_TIMEOUT_MS.in(tableProperties));
  }

  /** For finding out whether a commit landed. */
  static RetryBudget ofStatusChecks(Map<String, String> tableProperties) {
    return new RetryBudget(
        STATUS_CHECK_NUM_RETRIES.in(tableProperties),
        STATUS_CHECK_MIN_WAIT_MS.in(tableProperties),
        STATUS_CHECK_MAX_WAIT_MS.in(tableProperties),
        STATUS_CHECK_TOTAL_TIMEOUT_MS.in(tableProperties));
  }

  /** As {@link #pause}, after the catalog has refused a commit on this base. */
  public boolean pauseAfterRefusalOf(Object base) {
    refusalsOfBase = base.equals(refusedBase) ? refusalsOfBase + 1 : 1;
    refusedBase = base;
    return !isRefusedWithoutRival() && pause();
  }

  boolean isRefusedWithoutRival() {
    return refusalsOfBase >= MAX_REFUSALS_OF_ONE_BASE;
  }

  /** Waits before the next try. False if the budget is spent or the thread was interrupted. */
  public boolean pause() {
    long leftMillis = totalMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    if (retries >= maxRetries || leftMillis <= 0) {
      return false;
    }
    retries++;
    long doubled =
        LongMath.saturatedMultiply(Math.max(minWaitMillis, 1), 1L << Math.min(retries, 32));
    long spread = Math.min(maxWaitMillis, doubled) - minWaitMillis;
    long jitter = spread == 0 ? 0 : ThreadLocalRandom.current().nextLong(spread);
    try {
      Thread.sleep(Math.min(leftMillis, minWaitMillis + jitter));
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
