package dev.serac.expression;

import com.google.common.collect.Ordering;
import dev.serac.format.Bytes;
import dev.serac.format.ColumnMetrics;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Partition;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.format.manifest.ManifestFile.FieldSummary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reading and comparing bounds, which may be older than the column's type and are not all sound.
 */
public final class Bounds {
  private Bounds() {}

  /** Spark's order, also between a type and one that it can be widened from or to. */
  public static Comparator<Object> order(Type type) {
    return switch (type.kind()) {
      case INT, LONG -> (a, b) -> Long.compare(((Number) a).longValue(), ((Number) b).longValue());
      case FLOAT, DOUBLE ->
          (a, b) ->
              Double.compare(((Number) a).doubleValue() + 0d, ((Number) b).doubleValue() + 0d);
      case TIMESTAMP, TIMESTAMP_NS ->
          (a, b) -> Long.compare((Long) Values.widen(type, a), (Long) Values.widen(type, b));
      default -> Values.hasOrder(type) ? Values.order(type) : Ordering.allEqual();
    };
  }

  /** Orders partitions with these fields by some of them, nulls first. */
  public static Comparator<Partition> partitionOrder(List<Field> fields, List<Field> sortedBy) {
    List<Comparator<Partition>> levels = new ArrayList<>();
    for (Field field : sortedBy) {
      int position = fields.indexOf(field);
      Comparator<Object> values = Comparator.nullsFirst(order(field.type()));
      levels.add((a, b) -> values.compare(a.value(position), b.value(position)));
    }
    return Ordering.compound(levels);
  }

  /** The value of a stored bound, or null if there is none that fits the type. */
  public static @Nullable Object decode(Type type, @Nullable Bytes bound) {
    if (bound == null) {
      return null;
    }
    int length = bound.length();
    boolean fits =
        switch (type.kind()) {
          case BOOLEAN -> length == 1;
          case INT, DATE, FLOAT -> length == 4;
          case LONG, DOUBLE, TIMESTAMP, TIMESTAMP_NS -> length == 4 || length == 8;
          case TIME, TIMESTAMPTZ, TIMESTAMPTZ_NS -> length == 8;
          case DECIMAL -> length > 0;
          case UUID -> length == 16;
          default -> Values.hasOrder(type);
        };
    try {
      return fits ? Values.fromBytes(type, bound) : null;
    } catch (ArithmeticException dateBeyondTimestamps) {
      return null;
    }
  }

  /** What a file's metrics say of one column. */
  public static ValueRange ofMetrics(DataFile file, int fieldId, Type type) {
    ColumnMetrics metrics = file.metrics().column(fieldId);
    if (!Values.hasOrder(type)) {
      return ValueRange.UNKNOWN;
    }
    long values = metrics.valueCount() == null ? -1 : metrics.valueCount();
    long nulls = metrics.nullCount() == null ? -1 : metrics.nullCount();
    long nans = !type.isFloatingPoint() ? 0 : metrics.nanCount() == null ? -1 : metrics.nanCount();
    // ORC does not count a field in the rows where its struct is null, so those are nulls too.
    boolean mayHaveNull = nulls != 0 || (values >= 0 && values != file.recordCount());
    boolean hasBounds = metrics.lowerBound() != null || metrics.upperBound() != null;
    boolean counted = values > 0 && !hasBounds;
    boolean allNull = counted && nulls == values;
    boolean noValue = counted && Math.max(nulls, 0) + Math.max(nans, 0) == values;
    ValueRange range =
        new ValueRange(null, null, false, !noValue, mayHaveNull, nans != 0 && !allNull);
    return apply(range, type, metrics.lowerBound(), metrics.upperBound());
  }

  /** What a manifest list says of one partition field. */
  public static ValueRange ofSummary(FieldSummary summary, Type type) {
    boolean mayHaveNaN = type.isFloatingPoint() && !Boolean.FALSE.equals(summary.containsNan());
    // No bounds mean only nulls and NaNs. If it denies those too, the writer left the bounds out.
    boolean mayHaveValue =
        summary.lowerBound() != null
            || summary.upperBound() != null
            || !(summary.containsNull() || Boolean.TRUE.equals(summary.containsNan()));
    ValueRange range =
        new ValueRange(null, null, false, mayHaveValue, summary.containsNull(), mayHaveNaN);
    return apply(range, type, summary.lowerBound(), summary.upperBound());
  }

  /** Gives a range those of two stored bounds that are safe to prune by. */
  private static ValueRange apply(
      ValueRange range, Type type, @Nullable Bytes lower, @Nullable Bytes upper) {
    Object low = whole(decode(type, lower));
    Object high = whole(decode(type, upper));
    if (type.kind() == Type.Kind.UUID) {
      return ofUuids(range, (UUID) low, (UUID) high);
    }
    ValueRange bounded = range.withBounds(low, high, false);
    return bounded.isOrdered(order(type)) ? bounded : range;
  }

  /** A string that was cut inside a character decodes to one that sorts elsewhere. */
  private static @Nullable Object whole(@Nullable Object bound) {
    return bound instanceof String text && text.indexOf('\uFFFD') >= 0 ? null : bound;
  }

  /** Some writers compare a UUID's halves as signed numbers: keep what holds in both orders. */
  private static ValueRange ofUuids(ValueRange range, @Nullable UUID lower, @Nullable UUID upper) {
    if (lower == null || upper == null) {
      return range;
    }
    if (lower.equals(upper)) {
      return range.withBounds(lower, upper, false);
    }
    long low = lower.getMostSignificantBits();
    long high = upper.getMostSignificantBits();
    return (low < 0) == (high < 0) && low <= high
        ? range.withBounds(new UUID(low, 0), new UUID(high, -1), false)
        : range;
  }

  /** The least string or binary above all that start with the prefix, or null if there is none. */
  static @Nullable Object afterPrefix(Object prefix) {
    if (prefix instanceof Bytes bytes) {
      for (int i = bytes.length() - 1; i >= 0; i--) {
        if (bytes.array()[i] != (byte) 0xFF) {
          byte[] next = Arrays.copyOf(bytes.array(), i + 1);
          next[i]++;
          return Bytes.wrap(next);
        }
      }
      return null;
    }
    int[] points = ((String) prefix).codePoints().toArray();
    for (int i = points.length - 1; i >= 0; i--) {
      if (points[i] != Character.MAX_CODE_POINT) {
        points[i] =
            points[i] + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : points[i] + 1;
        return new String(points, 0, i + 1);
      }
    }
    return null;
  }
}
