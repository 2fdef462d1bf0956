package dev.serac.expression;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one column in a set of rows. A null bound is no bound, and bounds need not be
 * values that occur.
 *
 * @param mayHaveValue whether there may be a value other than null and NaN, which the bounds cover
 * @param mayHaveNaN counts only for a column of floats or doubles
 */
public record ValueRange(
    @Nullable Object lower,
    @Nullable Object upper,
    boolean upperIsExclusive,
    boolean mayHaveValue,
    boolean mayHaveNull,
    boolean mayHaveNaN) {
  public static final ValueRange UNKNOWN = new ValueRange(null, null, false, true, true, true);
  public static final ValueRange ALL_NULL = new ValueRange(null, null, false, false, true, false);
  private static final ValueRange ALL_NAN = new ValueRange(null, null, false, false, false, true);

  public ValueRange {
    // Older writers let NaN into a bound, and then the other one cannot be trusted either.
    if (isNaN(lower) || isNaN(upper)) {
      lower = null;
      upper = null;
      mayHaveNaN = true;
    }
  }

  /** The range of rows that all hold this value. */
  public static ValueRange of(@Nullable Object value) {
    if (value == null) {
      return ALL_NULL;
    }
    return isNaN(value) ? ALL_NAN : between(value, value, false, false);
  }

  public static ValueRange between(
      @Nullable Object lower, @Nullable Object upper, boolean mayHaveNull, boolean mayHaveNaN) {
    return new ValueRange(lower, upper, false, true, mayHaveNull, mayHaveNaN);
  }

  ValueRange withBounds(@Nullable Object newLower, @Nullable Object newUpper, boolean exclusive) {
    return new ValueRange(newLower, newUpper, exclusive, mayHaveValue, mayHaveNull, mayHaveNaN);
  }

  ValueRange unbounded() {
    return withBounds(null, null, false);
  }

  /** The range of these rows and the other ones together. */
  public ValueRange union(ValueRange other, Comparator<Object> order) {
    ValueRange low =
        !other.mayHaveValue || (mayHaveValue && startsFirst(other, order)) ? this : other;
    ValueRange high =
        !other.mayHaveValue || (mayHaveValue && endsLast(other, order)) ? this : other;
    return new ValueRange(
        low.lower,
        high.upper,
        high.upperIsExclusive,
        mayHaveValue || other.mayHaveValue,
        mayHaveNull || other.mayHaveNull,
        mayHaveNaN || other.mayHaveNaN);
  }

  /** Whether a row of each range may hold the same value, where null equals null. */
  public boolean mayShareValue(ValueRange other, Comparator<Object> order) {
    return (mayHaveNull && other.mayHaveNull)
        || (mayHaveNaN && other.mayHaveNaN)
        || (mayHaveValue
            && other.mayHaveValue
            && withBounds(lower, other.upper, other.upperIsExclusive).isOrdered(order)
            && withBounds(other.lower, upper, upperIsExclusive).isOrdered(order));
  }

  /** Adds what else is known of the same rows, unless it contradicts this range. */
  ValueRange narrowedBy(ValueRange other, Comparator<Object> order) {
    ValueRange low = startsFirst(other, order) ? other : this;
    ValueRange high = endsLast(other, order) ? other : this;
    ValueRange both =
        new ValueRange(
            low.lower,
            high.upper,
            high.upperIsExclusive,
            mayHaveValue && other.mayHaveValue,
            mayHaveNull && other.mayHaveNull,
            mayHaveNaN && other.mayHaveNaN);
    boolean possible = both.mayHaveValue || both.mayHaveNull || both.mayHaveNaN;
    return possible && both.isOrdered(order) ? both : this;
  }

  boolean isOrdered(Comparator<Object> order) {
    return lower == null
        || upper == null
        || order.compare(lower, upper) < (upperIsExclusive ? 0 : 1);
  }

  private boolean startsFirst(ValueRange other, Comparator<Object> order) {
    return lower == null || (other.lower != null && order.compare(lower, other.lower) <= 0);
  }

  private boolean endsLast(ValueRange other, Comparator<Object> order) {
    if (upper == null || other.upper == null) {
      return upper == null;
    }
    int comparison = order.compare(upper, other.upper);
    return comparison > 0 || (comparison == 0 && !upperIsExclusive);
  }

  private static boolean isNaN(@Nullable Object value) {
    return (value instanceof Double wide && wide.isNaN())
        || (value instanceof Float narrow && narrow.isNaN());
  }
}
