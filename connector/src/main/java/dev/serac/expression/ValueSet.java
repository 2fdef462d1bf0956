package dev.serac.expression;

import com.google.common.collect.Ordering;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The non-null values for which a predicate holds, to be compared with the bounds of a range. */
sealed interface ValueSet {
  ValueSet NONE = new Sorted(List.of(), Ordering.allEqual());

  boolean contains(Object value);

  /** Whether some value between the bounds may be in this set. */
  boolean meets(ValueRange range);

  /** Whether every value between the bounds is. */
  boolean covers(ValueRange range);

  /** A null end is open. */
  record Interval(
      @Nullable Object from,
      boolean includesFrom,
      @Nullable Object to,
      boolean includesTo,
      Comparator<Object> order)
      implements ValueSet {
    @Override
    public boolean contains(Object value) {
      return isPastStart(value, includesFrom) && isBeforeEnd(value, includesTo);
    }

    @Override
    public boolean meets(ValueRange range) {
      return (range.lower() == null || isBeforeEnd(range.lower(), includesTo))
          && (range.upper() == null
              || isPastStart(range.upper(), includesFrom && !range.upperIsExclusive()));
    }

    @Override
    public boolean covers(ValueRange range) {
      return (range.lower() == null ? from == null : isPastStart(range.lower(), includesFrom))
          && (range.upper() == null
              ? to == null
              : isBeforeEnd(range.upper(), includesTo || range.upperIsExclusive()));
    }

    private boolean isPastStart(Object value, boolean orEqual) {
      return from == null || order.compare(value, from) > (orEqual ? -1 : 0);
    }

    private boolean isBeforeEnd(Object value, boolean orEqual) {
      return to == null || order.compare(value, to) < (orEqual ? 1 : 0);
    }
  }

  record Sorted(List<Object> values, Comparator<Object> order) implements ValueSet {
    @Override
    public boolean contains(Object value) {
      return Collections.binarySearch(values, value, order) >= 0;
    }

    @Override
    public boolean meets(ValueRange range) {
      int found =
          range.lower() == null ? 0 : Collections.binarySearch(values, range.lower(), order);
      int first = found >= 0 ? found : -found - 1;
      return first < values.size()
          && (range.upper() == null
              || order.compare(values.get(first), range.upper())
                  < (range.upperIsExclusive() ? 0 : 1));
    }

    @Override
    public boolean covers(ValueRange range) {
      return !values.isEmpty()
          && range.lower() != null
          && range.upper() != null
          && order.compare(range.lower(), range.upper()) == 0
          && contains(range.lower());
    }
  }
}
