package dev.serac.expression;

import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Values;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A filter on a table's rows, bound to field ids, with Spark's meaning.
 *
 * <p>A row <em>matches</em> when the filter is true for it. NULL matches no comparison, NaN is
 * above every number, and -0.0 equals 0.0. There is no NOT: {@link #negate} pushes it down to the
 * predicates, which keeps SQL's three values.
 */
public sealed interface Expression extends Serializable {
  Expression TRUE = new Constant(true);
  Expression FALSE = new Constant(false);

  /** The filter that is true where this one is false; where this is NULL, so is that. */
  Expression negate();

  /** The ids of the columns that the filter reads. */
  Set<Integer> fieldIds();

  default Expression and(Expression other) {
    return and(List.of(this, other));
  }

  default Expression or(Expression other) {
    return or(List.of(this, other));
  }

  static Expression and(List<Expression> operands) {
    List<Expression> flat = new ArrayList<>();
    for (Expression operand : operands) {
      if (operand == FALSE) {
        return FALSE;
      } else if (operand instanceof And nested) {
        flat.addAll(nested.operands());
      } else if (operand != TRUE) {
        flat.add(operand);
      }
    }
    return flat.isEmpty() ? TRUE : flat.size() == 1 ? flat.get(0) : new And(flat);
  }

  static Expression or(List<Expression> operands) {
    List<Expression> flat = new ArrayList<>();
    for (Expression operand : operands) {
      if (operand == TRUE) {
        return TRUE;
      } else if (operand instanceof Or nested) {
        flat.addAll(nested.operands());
      } else if (operand != FALSE) {
        flat.add(operand);
      }
    }
    return flat.isEmpty() ? FALSE : flat.size() == 1 ? flat.get(0) : new Or(flat);
  }

  /**
   * What a predicate tests: a primitive column outside lists and maps, or a transform of one.
   *
   * @param name for messages and plans only
   */
  record Term(int fieldId, String name, Type sourceType, Transform transform)
      implements Serializable {
    public static Term column(int fieldId, String name, Type type) {
      return new Term(fieldId, name, type, Transform.IDENTITY);
    }

    public Type type() {
      return transform.resultType(sourceType);
    }

    @Override
    public String toString() {
      return transform == Transform.IDENTITY ? name : transform + "(" + name + ")";
    }
  }

  /** Not an enum: if an executor met that first, it would leave {@link #TRUE} null for good. */
  final class Constant implements Expression {
    private static final long serialVersionUID = 1L;

    private final boolean value;

    private Constant(boolean value) {
      this.value = value;
    }

    @Override
    public Expression negate() {
      return value ? FALSE : TRUE;
    }

    @Override
    public Set<Integer> fieldIds() {
      return Set.of();
    }

    @Override
    public String toString() {
      return value ? "TRUE" : "FALSE";
    }

    private Object writeReplace() {
      return new Token(value);
    }

    private record Token(boolean value) implements Serializable {
      Object readResolve() {
        return value ? TRUE : FALSE;
      }
    }
  }

  record And(List<Expression> operands) implements Expression {
    public And {
      operands = List.copyOf(operands);
    }

    @Override
    public Expression negate() {
      return Expression.or(operands.stream().map(Expression::negate).toList());
    }

    @Override
    public Set<Integer> fieldIds() {
      return fieldIdsOf(operands);
    }

    @Override
    public String toString() {
      return join(operands, " AND ");
    }
  }

  record Or(List<Expression> operands) implements Expression {
    public Or {
      operands = List.copyOf(operands);
    }

    @Override
    public Expression negate() {
      return Expression.and(operands.stream().map(Expression::negate).toList());
    }

    @Override
    public Set<Integer> fieldIds() {
      return fieldIdsOf(operands);
    }

    @Override
    public String toString() {
      return join(operands, " OR ");
    }
  }

  /** A test of one term against {@link Values} of the term's type. */
  sealed interface Predicate extends Expression {
    Term term();

    @Override
    default Set<Integer> fieldIds() {
      return Set.of(term().fieldId());
    }
  }

  record IsNull(Term term, boolean negated) implements Predicate {
    @Override
    public Expression negate() {
      return new IsNull(term, !negated);
    }

    @Override
    public String toString() {
      return term + (negated ? " IS NOT NULL" : " IS NULL");
    }
  }

  enum Operator {
    EQUAL("="),
    NOT_EQUAL("!="),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">=");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    public Operator negate() {
      return switch (this) {
        case EQUAL -> NOT_EQUAL;
        case NOT_EQUAL -> EQUAL;
        case LESS -> GREATER_OR_EQUAL;
        case LESS_OR_EQUAL -> GREATER;
        case GREATER -> LESS_OR_EQUAL;
        case GREATER_OR_EQUAL -> LESS;
      };
    }

    /** Whether the operator holds, given the sign of comparing the term with the value. */
    public boolean holds(int comparison) {
      return switch (this) {
        case EQUAL -> comparison == 0;
        case NOT_EQUAL -> comparison != 0;
        case LESS -> comparison < 0;
        case LESS_OR_EQUAL -> comparison <= 0;
        case GREATER -> comparison > 0;
        case GREATER_OR_EQUAL -> comparison >= 0;
      };
    }
  }

  /** The value may be NaN, which equals itself. */
  record Comparison(Term term, Operator operator, Object value) implements Predicate {
    @Override
    public Expression negate() {
      return new Comparison(term, operator.negate(), value);
    }

    @Override
    public String toString() {
      return term + " " + operator.symbol + " " + value;
    }
  }

  /** The values are distinct and ascending in {@link Values#order}, and there may be a million. */
  record In(Term term, List<Object> values, boolean negated) implements Predicate {
    private static final int VALUES_SHOWN = 10;

    /** Sorts the values and drops repeated ones. */
    public static In of(Term term, Collection<?> values) {
      Comparator<Object> order = Values.order(term.type());
      List<Object> sorted = new ArrayList<>(values);
      sorted.sort(order);
      List<Object> distinct = new ArrayList<>(sorted.size());
      for (Object value : sorted) {
        if (distinct.isEmpty() || order.compare(distinct.get(distinct.size() - 1), value) != 0) {
          distinct.add(value);
        }
      }
      return new In(term, List.copyOf(distinct), false);
    }

    @Override
    public Expression negate() {
      return new In(term, values, !negated);
    }

    @Override
    public String toString() {
      return term
          + (negated ? " NOT IN " : " IN ")
          + (values.size() > VALUES_SHOWN ? "(" + values.size() + " values)" : join(values, ", "));
    }

    private Object writeReplace() {
      return new Packed(term, PackedValues.of(values), negated);
    }

    private record Packed(Term term, PackedValues values, boolean negated) implements Serializable {
      Object readResolve() {
        return new In(term, values.unpack(), negated);
      }
    }
  }

  record StartsWith(Term term, String prefix, boolean negated) implements Predicate {
    @Override
    public Expression negate() {
      return new StartsWith(term, prefix, !negated);
    }

    @Override
    public String toString() {
      return term + (negated ? " NOT LIKE '" : " LIKE '") + prefix + "%'";
    }
  }

  private static Set<Integer> fieldIdsOf(List<Expression> operands) {
    Set<Integer> ids = new TreeSet<>();
    operands.forEach(operand -> ids.addAll(operand.fieldIds()));
    return ids;
  }

  private static String join(List<?> parts, String separator) {
    return parts.stream().map(String::valueOf).collect(Collectors.joining(separator, "(", ")"));
  }
}
