package dev.serac.parquet.column;

import org.jspecify.annotations.Nullable;

/**
 * Counts and bounds of a page, a chunk or a file's column. The bounds leave out NaN, and are absent
 * where there is no other value. A long binary bound is a prefix of the value, not yet rounded up.
 */
public record ValueStats(long nulls, long nans, byte @Nullable [] min, byte @Nullable [] max) {
  public static final ValueStats EMPTY = new ValueStats(0, 0, null, null);

  public ValueStats withNulls(long count) {
    return new ValueStats(count, nans, min, max);
  }

  public ValueStats merge(ValueStats other, Physical physical) {
    boolean lower = min == null || (other.min != null && physical.compare(other.min, min) < 0);
    boolean higher = max == null || (other.max != null && physical.compare(other.max, max) > 0);
    return new ValueStats(
        nulls + other.nulls, nans + other.nans, lower ? other.min : min, higher ? other.max : max);
  }
}
