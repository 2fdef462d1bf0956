package dev.serac.expression;

import dev.serac.expression.Expression.Comparison;
import dev.serac.expression.Expression.In;
import dev.serac.expression.Expression.IsNull;
import dev.serac.expression.Expression.Operator;
import dev.serac.expression.Expression.StartsWith;
import dev.serac.expression.Expression.Term;
import dev.serac.format.Bytes;
import dev.serac.format.Field;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/** Filters on one column over the awkward values of its type, and their plain evaluation. */
record RandomFilters(Random random, Field column) {
  private static final long DAY = 86_400_000_000L;
  private static final String LAST = Character.toString(Character.MAX_CODE_POINT);

  static final Map<Type, List<?>> VALUES =
      Map.ofEntries(
          Map.entry(Type.BOOLEAN, List.of(false, true)),
          Map.entry(
              Type.INT,
              List.of(
                  Integer.MIN_VALUE,
                  Integer.MIN_VALUE + 3,
                  -11,
                  -10,
                  -1,
                  0,
                  1,
                  2,
                  9,
                  10,
                  Integer.MAX_VALUE - 1,
                  Integer.MAX_VALUE)),
          Map.entry(
              Type.LONG,
              List.of(
                  Long.MIN_VALUE,
                  Long.MIN_VALUE + 9,
                  -1L,
                  0L,
                  2L,
                  9L,
                  10L,
                  2147483646L,
                  Long.MAX_VALUE)),
          Map.entry(Type.FLOAT, List.of(Float.NEGATIVE_INFINITY, -0f, 0f, 0.1f, Float.NaN)),
          Map.entry(Type.DOUBLE, List.of(-1d, -0d, 0d, 1.5, Double.POSITIVE_INFINITY, Double.NaN)),
          Map.entry(
              new Type.Decimal(9, 2),
              Stream.of(-11, -10, -1, 0, 2, 9, 10, 129)
                  .map(n -> BigDecimal.valueOf(n, 2))
                  .toList()),
          Map.entry(
              Type.DATE,
              List.of(
                  Integer.MIN_VALUE,
                  -366,
                  -365,
                  -32,
                  -31,
                  -1,
                  0,
                  30,
                  31,
                  364,
                  365,
                  Integer.MAX_VALUE)),
          Map.entry(
              Type.TIMESTAMPTZ,
              List.of(
                  Long.MIN_VALUE,
                  -DAY - 1,
                  -DAY,
                  -1L,
                  0L,
                  1L,
                  DAY / 24,
                  DAY - 1,
                  DAY,
                  31 * DAY,
                  Long.MAX_VALUE)),
          Map.entry(
              Type.TIMESTAMP_NS,
              List.of(Long.MIN_VALUE, -1L, 0L, 999L, 1000 * DAY - 1, 1000 * DAY, Long.MAX_VALUE)),
          Map.entry(
              Type.STRING,
              List.of(
                  "",
                  "a",
                  "ab",
                  "abc",
                  "abcd",
                  "abd",
                  "b",
                  "a\uD7FF",
                  "ab\uD7FFz",
                  "ab\uE000",
                  "ｚ",
                  "🧊",
                  "🧊🧊🧊x",
                  LAST.repeat(3),
                  LAST.repeat(4))),
          Map.entry(
              Type.BINARY,
              Stream.of(
                      new byte[0],
                      new byte[] {1},
                      new byte[] {1, 0, -1},
                      new byte[] {1, 0, -1, 5},
                      new byte[] {1, 1},
                      new byte[] {-1, -1, -1, -1})
                  .map(Bytes::wrap)
                  .toList()),
          Map.entry(
              Type.UUID,
              List.of(
                  new UUID(0, 1),
                  new UUID(0, -1),
                  new UUID(5, 5),
                  new UUID(-5, 0),
                  new UUID(-1, -1))));

  private static final List<Transform> TRANSFORMS =
      List.of(
          Transform.IDENTITY,
          Transform.VOID,
          new Transform.Bucket(3),
          new Transform.Truncate(3),
          new Transform.Truncate(10),
          Transform.Time.YEAR,
          Transform.Time.MONTH,
          Transform.Time.DAY,
          Transform.Time.HOUR);

  Object value() {
    return pick(VALUES.get(column.type()));
  }

  Transform transform() {
    return pick(TRANSFORMS.stream().filter(transform -> transform.accepts(column.type())).toList());
  }

  Expression filter(int depth) {
    if (depth > 0 && random.nextBoolean()) {
      Expression left = filter(depth - 1);
      return random.nextBoolean() ? left.and(filter(depth - 1)) : left.or(filter(depth - 1));
    }
    Transform chosen = random.nextInt(4) == 0 ? transform() : Transform.IDENTITY;
    Transform transform = chosen == Transform.VOID ? Transform.IDENTITY : chosen;
    Term term = new Term(column.id(), column.name(), column.type(), transform);
    List<Object> values = new ArrayList<>();
    for (int i = random.nextInt(3); i >= 0; i--) {
      values.add(transform.apply(column.type(), value()));
    }
    int kind = random.nextInt(8);
    Expression predicate =
        kind == 0
            ? new IsNull(term, false)
            : kind == 1
                ? In.of(term, values)
                : kind <= 3 && values.get(0) instanceof String prefix
                    ? new StartsWith(term, prefix, false)
                    : new Comparison(term, pick(List.of(Operator.values())), values.get(0));
    return random.nextInt(3) == 0 ? predicate.negate() : predicate;
  }

  static boolean isTrue(Expression filter, Object cell) {
    if (filter instanceof Expression.And and) {
      return and.operands().stream().allMatch(operand -> isTrue(operand, cell));
    }
    if (filter instanceof Expression.Or or) {
      return or.operands().stream().anyMatch(operand -> isTrue(operand, cell));
    }
    if (!(filter instanceof Expression.Predicate predicate)) {
      return filter == Expression.TRUE;
    }
    Term term = predicate.term();
    Object value = term.transform().apply(term.sourceType(), cell);
    Comparator<Object> order = Values.order(term.type());
    if (filter instanceof IsNull isNull) {
      return (value == null) != isNull.negated();
    }
    if (value == null) {
      return false;
    }
    if (filter instanceof In in) {
      return in.values().stream().anyMatch(listed -> order.compare(value, listed) == 0)
          != in.negated();
    }
    if (filter instanceof StartsWith starts) {
      return ((String) value).startsWith(starts.prefix()) != starts.negated();
    }
    Comparison comparison = (Comparison) filter;
    return comparison.operator().holds(order.compare(value, comparison.value()));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
