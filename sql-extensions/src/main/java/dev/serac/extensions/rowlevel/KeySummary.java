package dev.serac.extensions.rowlevel;

import dev.serac.expression.Expression;
import dev.serac.expression.Expression.Comparison;
import dev.serac.expression.Expression.Operator;
import dev.serac.expression.Expression.Term;
import dev.serac.expression.PackedValues;
import dev.serac.format.Bytes;
import dev.serac.format.Values;
import dev.serac.spark.convert.SparkValues;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * The values that one join key takes in a MERGE's source: all of them, or past a budget their
 * range.
 */
final class KeySummary implements Serializable {
  private static final long serialVersionUID = 1L;

  /** For one key of a whole source: a million numbers, or fewer strings. */
  static final long BUDGET_BYTES = 32L << 20;

  static final int BYTES_PER_VALUE = 32;

  private final Term term;
  private final boolean matchesNull;
  private final long budgetBytes;
  private transient @Nullable Comparator<Object> order;

  /** In the order of arrival, which often leaves little to sort. */
  private transient @Nullable Collection<Object> values = new LinkedHashSet<>();

  private long bytes;
  private @Nullable Object lowest;
  private @Nullable Object highest;
  private boolean hasNull;
  private boolean unknown;

  KeySummary(Term term, boolean matchesNull, long budgetBytes) {
    this.term = term;
    this.matchesNull = matchesNull;
    this.budgetBytes = budgetBytes;
  }

  /** Takes a value as Spark holds it. */
  void add(@Nullable Object internal) {
    // Bytes that are not UTF-8 would not survive as a Java string.
    unknown |= internal instanceof UTF8String text && !text.isValid();
    Object value = SparkValues.fromSpark(term.type(), internal);
    if (value == null) {
      hasNull = true;
    } else {
      include(value);
    }
  }

  void addAll(KeySummary other) {
    hasNull |= other.hasNull;
    unknown |= other.unknown;
    if (other.values != null) {
      other.values.forEach(this::include);
    } else if (other.lowest != null && other.highest != null) {
      values = null;
      include(other.lowest);
      include(other.highest);
    }
  }

  boolean isExact() {
    return values != null;
  }

  /** Holds for every value of the column that can match one of the source. */
  Expression toFilter() {
    if (unknown) {
      return Expression.TRUE;
    }
    Expression present;
    if (lowest == null || highest == null) {
      present = Expression.FALSE;
    } else if (values != null) {
      present = Expression.In.of(term, values);
    } else {
      present =
          new Comparison(term, Operator.GREATER_OR_EQUAL, lowest)
              .and(new Comparison(term, Operator.LESS_OR_EQUAL, highest));
    }
    return hasNull && matchesNull ? present.or(new Expression.IsNull(term, false)) : present;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    out.writeObject(values == null ? null : PackedValues.of(values));
  }

  /** A summary that has travelled is only ever added to another. */
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    values = in.readObject() instanceof PackedValues packed ? packed.unpack() : null;
  }

  private void include(Object value) {
    if (values != null && !values.add(value)) {
      return;
    }
    if (order == null) {
      order = Values.order(term.type());
    }
    lowest = lowest == null || order.compare(value, lowest) < 0 ? value : lowest;
    highest = highest == null || order.compare(value, highest) > 0 ? value : highest;
    bytes +=
        BYTES_PER_VALUE
            + (value instanceof String text
                ? text.length()
                : value instanceof Bytes raw ? raw.length() : 0);
    if (bytes > budgetBytes) {
      values = null;
    }
  }
}
