package dev.serac.expression;

import dev.serac.format.Bytes;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Values;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Carries a range through a transform: from a column to its partition values, and back. */
final class TransformRanges {
  private static final long MICROS_PER_HOUR = 3_600_000_000L;
  private static final LocalDate EPOCH = LocalDate.ofEpochDay(0);

  /**
   * The hours of the farthest timestamps overflow an int, and land beyond this on the other side.
   */
  private static final long LAST_SAFE_HOUR = (1L << 32) - Long.MAX_VALUE / MICROS_PER_HOUR - 2;

  private TransformRanges() {}

  /** The range of the transform's results, given that of its column. */
  static ValueRange image(Transform transform, Type source, ValueRange column) {
    if (transform == Transform.IDENTITY) {
      return column;
    }
    if (transform == Transform.VOID) {
      return ValueRange.ALL_NULL;
    }
    if (transform instanceof Transform.Unknown) {
      return ValueRange.UNKNOWN;
    }
    Object lower = column.lower() == null ? null : Values.widen(source, column.lower());
    Object upper = column.upper() == null ? null : Values.widen(source, column.upper());
    boolean single = lower != null && lower.equals(upper);
    return single || keepsOrder(transform, source, lower, upper)
        ? column.withBounds(transform.apply(source, lower), transform.apply(source, upper), false)
        : column.unbounded();
  }

  private static boolean keepsOrder(
      Transform transform, Type source, @Nullable Object lower, @Nullable Object upper) {
    if (transform == Transform.Time.HOUR) {
      return lower instanceof Long first
          && upper instanceof Long last
          && Math.abs(first / MICROS_PER_HOUR) < Integer.MAX_VALUE
          && Math.abs(last / MICROS_PER_HOUR) < Integer.MAX_VALUE;
    }
    if (transform instanceof Transform.Truncate truncate && isInteger(source)) {
      long lowest = source.kind() == Type.Kind.INT ? Integer.MIN_VALUE : Long.MIN_VALUE;
      return lower instanceof Number first && first.longValue() >= lowest + truncate.width();
    }
    return !(transform instanceof Transform.Bucket);
  }

  /**
   * The range of the transform's true results, given the stored ones. Early writers rounded times
   * before 1970 toward zero, so such a partition may hold rows of the period before it.
   */
  static ValueRange ofStored(Transform transform, ValueRange stored) {
    if (transform instanceof Transform.Time
        && stored.lower() instanceof Integer first
        && first <= 0
        && first > Integer.MIN_VALUE) {
      return stored.withBounds(first - 1, stored.upper(), false);
    }
    return stored;
  }

  /** The range of a column, given that of the transform's results. */
  static ValueRange preimage(Transform transform, Type source, ValueRange results) {
    if (transform == Transform.IDENTITY) {
      return results;
    }
    if (transform == Transform.VOID || transform instanceof Transform.Unknown) {
      return ValueRange.UNKNOWN;
    }
    Object lower = results.lower();
    Object upper = results.upper();
    if (lower == null || upper == null || !transform.accepts(source)) {
      return results.unbounded();
    }
    try {
      if (transform instanceof Transform.Time unit) {
        return ofPeriods(unit, source, results, (Integer) lower, (Integer) upper);
      }
      return transform instanceof Transform.Truncate truncate
          ? ofTruncated(truncate, results, lower, upper)
          : results.unbounded();
    } catch (ArithmeticException | DateTimeException overflow) {
      return results.unbounded();
    }
  }

  private static ValueRange ofPeriods(
      Transform.Time unit, Type source, ValueRange results, long first, long last) {
    if (unit == Transform.Time.HOUR && (first < -LAST_SAFE_HOUR || last > LAST_SAFE_HOUR)) {
      return results.unbounded();
    }
    long start = startOf(unit, source, first);
    long end = Math.decrementExact(startOf(unit, source, last + 1));
    return source.kind() == Type.Kind.DATE
        ? results.withBounds(Math.toIntExact(start), Math.toIntExact(end), false)
        : results.withBounds(start, end, false);
  }

  /** The first date or timestamp of a period. */
  private static long startOf(Transform.Time unit, Type source, long period) {
    long hours =
        switch (unit) {
          case YEAR -> 24 * EPOCH.plusYears(period).toEpochDay();
          case MONTH -> 24 * EPOCH.plusMonths(period).toEpochDay();
          case DAY -> 24 * period;
          case HOUR -> period;
        };
    return switch (source.kind()) {
      case DATE -> hours / 24;
      case TIMESTAMP_NS, TIMESTAMPTZ_NS -> Math.multiplyExact(hours, 1000 * MICROS_PER_HOUR);
      default -> Math.multiplyExact(hours, MICROS_PER_HOUR);
    };
  }

  /** The lowest integers wrap to a result so high that adding the width to it overflows. */
  private static ValueRange ofTruncated(
      Transform.Truncate truncate, ValueRange results, Object lower, Object upper) {
    int spread = truncate.width() - 1;
    if (upper instanceof Integer last) {
      return results.withBounds(lower, Math.addExact(last, spread), false);
    }
    if (lower instanceof Long first && upper instanceof Long last) {
      // The column may have been an int when a value wrapped.
      int wrapped = Integer.MIN_VALUE - Math.floorMod(Integer.MIN_VALUE, truncate.width());
      boolean mayHaveWrapped = first <= wrapped && wrapped <= last;
      long start = mayHaveWrapped ? Math.min(first, Integer.MIN_VALUE) : first;
      return results.withBounds(start, Math.addExact(last, spread), false);
    }
    if (upper instanceof BigDecimal last) {
      return results.withBounds(lower, last.add(BigDecimal.valueOf(spread, last.scale())), false);
    }
    int length =
        upper instanceof String text
            ? text.codePointCount(0, text.length())
            : ((Bytes) upper).length();
    return length < truncate.width()
        ? results
        : results.withBounds(lower, Bounds.afterPrefix(upper), true);
  }

  private static boolean isInteger(Type type) {
    return type.kind() == Type.Kind.INT || type.kind() == Type.Kind.LONG;
  }
}
