package dev.serac.expression;

import com.google.common.base.Suppliers;
import dev.serac.expression.Expression.Predicate;
import dev.serac.expression.Expression.Term;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** A filter, prepared to be tried on many sets of rows. */
sealed interface Check {
  boolean might(Ranges rows);

  boolean must(Ranges rows);

  Expression residual(Ranges rows);

  /** True when it has no operands. */
  record All(Check[] operands) implements Check {
    @Override
    public boolean might(Ranges rows) {
      for (Check operand : operands) {
        if (!operand.might(rows)) {
          return false;
        }
      }
      return true;
    }

    @Override
    public boolean must(Ranges rows) {
      for (Check operand : operands) {
        if (!operand.must(rows)) {
          return false;
        }
      }
      return true;
    }

    @Override
    public Expression residual(Ranges rows) {
      return Expression.and(residuals(operands, rows));
    }
  }

  /** False when it has no operands. */
  record Any(Check[] operands) implements Check {
    @Override
    public boolean might(Ranges rows) {
      for (Check operand : operands) {
        if (operand.might(rows)) {
          return true;
        }
      }
      return false;
    }

    @Override
    public boolean must(Ranges rows) {
      for (Check operand : operands) {
        if (operand.must(rows)) {
          return true;
        }
      }
      return false;
    }

    @Override
    public Expression residual(Ranges rows) {
      return Expression.or(residuals(operands, rows));
    }
  }

  /** The buckets that a predicate's values fall into, worked out once and only if asked for. */
  record Buckets(Term term, Supplier<ValueSet> wanted) {
    static Buckets lazily(Term term, Supplier<ValueSet> wanted) {
      return new Buckets(term, Suppliers.memoize(wanted::get));
    }

    boolean excludes(Ranges rows) {
      ValueRange range = rows.of(term);
      return range.lower() != null && !wanted.get().meets(range);
    }
  }

  /** One predicate: it holds for the values, or with {@code negated} for all but those. */
  record Leaf(
      Predicate predicate,
      Term term,
      ValueSet values,
      boolean negated,
      boolean holdsForNull,
      boolean isFloatingPoint,
      Buckets[] buckets)
      implements Check {
    @Override
    public boolean might(Ranges rows) {
      ValueRange range = rows.of(term);
      boolean might =
          (range.mayHaveValue() && (negated ? !values.covers(range) : values.meets(range)))
              || (holdsForNull && range.mayHaveNull())
              || (isFloatingPoint && range.mayHaveNaN() && holdsForNaN());
      for (int i = 0; might && i < buckets.length; i++) {
        might = !buckets[i].excludes(rows);
      }
      return might;
    }

    @Override
    public boolean must(Ranges rows) {
      ValueRange range = rows.of(term);
      return (!range.mayHaveValue() || (negated ? !values.meets(range) : values.covers(range)))
          && (holdsForNull || !range.mayHaveNull())
          && (!isFloatingPoint || !range.mayHaveNaN() || holdsForNaN());
    }

    @Override
    public Expression residual(Ranges rows) {
      return !might(rows) ? Expression.FALSE : must(rows) ? Expression.TRUE : predicate;
    }

    private boolean holdsForNaN() {
      return values.contains(Double.NaN) != negated;
    }
  }

  private static List<Expression> residuals(Check[] operands, Ranges rows) {
    return Arrays.stream(operands).map(operand -> operand.residual(rows)).toList();
  }
}
