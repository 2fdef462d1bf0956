package dev.serac.spark.convert;

import dev.serac.expression.Expression;
import dev.serac.expression.Expression.Comparison;
import dev.serac.expression.Expression.In;
import dev.serac.expression.Expression.IsNull;
import dev.serac.expression.Expression.Operator;
import dev.serac.expression.Expression.StartsWith;
import dev.serac.expression.Expression.Term;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.connector.expressions.GeneralScalarExpression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.LiteralValue;
import org.apache.spark.sql.types.DataTypes;

/**
 * Translates one of Spark's conditions. NOT is pushed down first, so that putting TRUE for a part
 * that has no translation can only let more rows match.
 */
final class FilterTranslation {
  private static final Map<String, Operator> OPERATORS =
      Map.of(
          "=", Operator.EQUAL,
          "<>", Operator.NOT_EQUAL,
          "!=", Operator.NOT_EQUAL,
          "<", Operator.LESS,
          "<=", Operator.LESS_OR_EQUAL,
          ">", Operator.GREATER,
          ">=", Operator.GREATER_OR_EQUAL);

  /** Each value of a function's IN list becomes a range, and each range is tried on every file. */
  private static final int MAX_RANGES = 1000;

  /** Of ANDs within ORs within ANDs. Matching a filter, or sending it to a task, recurses so. */
  private static final int MAX_DEPTH = 100;

  private final Schema schema;
  private int depth;
  private boolean exact = true;

  FilterTranslation(Schema schema) {
    this.schema = schema;
  }

  boolean isExact() {
    return exact;
  }

  Expression translate(org.apache.spark.sql.connector.expressions.Expression condition) {
    return translate(condition, false);
  }

  private Expression translate(
      org.apache.spark.sql.connector.expressions.Expression condition, boolean negated) {
    if (condition instanceof Literal<?> literal) {
      return Boolean.valueOf(!negated).equals(literal.value()) ? Expression.TRUE : Expression.FALSE;
    }
    if (!(condition instanceof GeneralScalarExpression call)) {
      Operator operator = negated ? Operator.NOT_EQUAL : Operator.EQUAL;
      return comparison(condition, operator, new LiteralValue<>(true, DataTypes.BooleanType));
    }
    org.apache.spark.sql.connector.expressions.Expression[] arguments = call.children();
    return switch (call.name()) {
      case "NOT" -> translate(arguments[0], !negated);
      case "BOOLEAN_EXPRESSION" -> translate(arguments[0], negated);
      case "AND", "OR" -> {
        if (depth == MAX_DEPTH) {
          yield unknown();
        }
        List<Expression> operands = new ArrayList<>();
        depth++;
        gather(call, call.name(), negated, operands);
        depth--;
        yield call.name().equals("AND") != negated
            ? Expression.and(operands)
            : Expression.or(operands);
      }
      case "IS_NULL" -> isNull(arguments[0], negated);
      case "IS_NOT_NULL" -> isNull(arguments[0], !negated);
      case "IN" -> in(arguments, negated);
      case "STARTS_WITH" -> startsWith(arguments[0], arguments[1], negated);
      case "<=>" ->
          arguments[0] instanceof Literal
              ? nullSafe(arguments[1], arguments[0], negated)
              : nullSafe(arguments[0], arguments[1], negated);
      default -> {
        Operator operator = OPERATORS.get(call.name());
        yield operator == null
            ? unknown()
            : comparison(arguments[0], negated ? operator.negate() : operator, arguments[1]);
      }
    };
  }

  private void gather(
      org.apache.spark.sql.connector.expressions.Expression part,
      String name,
      boolean negated,
      List<Expression> operands) {
    if (part instanceof GeneralScalarExpression call && call.name().equals(name)) {
      for (org.apache.spark.sql.connector.expressions.Expression child : call.children()) {
        gather(child, name, negated, operands);
      }
    } else {
      operands.add(translate(part, negated));
    }
  }

  private Expression isNull(
      org.apache.spark.sql.connector.expressions.Expression tested, boolean negated) {
    return Operand.of(schema, tested)
        .<Expression>map(operand -> new IsNull(operand.term(), negated))
        .orElseGet(this::unknown);
  }

  private Expression nullSafe(
      org.apache.spark.sql.connector.expressions.Expression tested,
      org.apache.spark.sql.connector.expressions.Expression other,
      boolean negated) {
    if (other instanceof Literal<?> literal && literal.value() == null) {
      return isNull(tested, negated);
    }
    return negated
        ? comparison(tested, Operator.NOT_EQUAL, other).or(isNull(tested, false))
        : comparison(tested, Operator.EQUAL, other);
  }

  private Expression startsWith(
      org.apache.spark.sql.connector.expressions.Expression tested,
      org.apache.spark.sql.connector.expressions.Expression prefix,
      boolean negated) {
    Optional<Operand> operand =
        Operand.of(schema, tested).filter(o -> o.type().equals(Type.STRING));
    if (operand.isEmpty() || !(prefix instanceof Literal<?> literal) || literal.value() == null) {
      return unknown();
    }
    return operand
        .get()
        .value(literal)
        .<Expression>map(text -> new StartsWith(operand.get().term(), (String) text, negated))
        .orElseGet(this::unknown);
  }

  private Expression comparison(
      org.apache.spark.sql.connector.expressions.Expression left,
      Operator operator,
      org.apache.spark.sql.connector.expressions.Expression right) {
    if (!(right instanceof Literal<?> literal)) {
      return left instanceof Literal ? comparison(right, mirrored(operator), left) : unknown();
    }
    if (literal.value() == null) {
      return Expression.FALSE;
    }
    return Operand.of(schema, left)
        .flatMap(operand -> operand.value(literal).map(value -> compare(operand, operator, value)))
        .orElseGet(this::unknown);
  }

  private Expression in(
      org.apache.spark.sql.connector.expressions.Expression[] arguments, boolean negated) {
    Operand operand = Operand.of(schema, arguments[0]).orElse(null);
    if (operand == null || (negated && arguments.length == 1)) {
      return unknown();
    }
    List<Object> values = new ArrayList<>();
    for (int i = 1; i < arguments.length; i++) {
      if (!(arguments[i] instanceof Literal<?> literal)) {
        return unknown();
      }
      if (literal.value() != null) {
        Optional<Object> value = operand.value(literal);
        if (value.isEmpty()) {
          return unknown();
        }
        values.add(value.get());
      } else if (negated) {
        return Expression.FALSE;
      }
    }
    if (values.isEmpty()) {
      return Expression.FALSE;
    }
    if (operand.threshold() == null) {
      In in = In.of(operand.term(), values);
      return negated ? in.negate() : in;
    }
    if (values.size() > MAX_RANGES) {
      return unknown();
    }
    Operator operator = negated ? Operator.NOT_EQUAL : Operator.EQUAL;
    List<Expression> each =
        values.stream().map(value -> compare(operand, operator, value)).toList();
    return negated ? Expression.and(each) : Expression.or(each);
  }

  private Expression compare(Operand operand, Operator operator, Object value) {
    Term term = operand.term();
    Threshold threshold = operand.threshold();
    if (threshold == null) {
      return new Comparison(term, operator, value);
    }
    Threshold.Bracket at;
    Threshold.Bracket past;
    try {
      at = threshold.reaching(((Number) value).longValue());
      past = threshold.reaching(Math.incrementExact(((Number) value).longValue()));
    } catch (ArithmeticException | DateTimeException beyondTheCalendar) {
      return unknown();
    }
    return switch (operator) {
      case GREATER_OR_EQUAL -> from(term, at);
      case GREATER -> from(term, past);
      case LESS -> before(term, at);
      case LESS_OR_EQUAL -> before(term, past);
      case EQUAL -> from(term, at).and(before(term, past));
      case NOT_EQUAL -> before(term, at).or(from(term, past));
    };
  }

  private Expression from(Term term, Threshold.Bracket bracket) {
    exact &= bracket.earliest() == bracket.latest();
    return bound(term, Operator.GREATER_OR_EQUAL, bracket.earliest());
  }

  private Expression before(Term term, Threshold.Bracket bracket) {
    exact &= bracket.earliest() == bracket.latest();
    return bound(term, Operator.LESS, bracket.latest());
  }

  private static Expression bound(Term term, Operator operator, long value) {
    if (!term.type().equals(Type.INT) && !term.type().equals(Type.DATE)) {
      return new Comparison(term, operator, value);
    }
    if (value == (int) value) {
      return new Comparison(term, operator, (int) value);
    }
    return operator.holds(Long.compare(0, value)) ? new IsNull(term, true) : Expression.FALSE;
  }

  private static Operator mirrored(Operator operator) {
    return switch (operator) {
      case EQUAL, NOT_EQUAL -> operator;
      case LESS -> Operator.GREATER;
      case LESS_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
      case GREATER -> Operator.LESS;
      case GREATER_OR_EQUAL -> Operator.LESS_OR_EQUAL;
    };
  }

  private Expression unknown() {
    exact = false;
    return Expression.TRUE;
  }
}
