package dev.serac.spark.read;

import dev.serac.expression.Expression;
import dev.serac.expression.Expression.Operator;
import dev.serac.expression.Expression.Term;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Seeded rows of a nested schema, filters on them, and the plain answer to whether a row matches.
 */
final class RandomRows {
  static final Schema SCHEMA =
      Schema.of(
          Field.required(1, "id", Type.LONG),
          Field.optional(2, "n", Type.INT),
          Field.optional(3, "x", Type.DOUBLE),
          Field.optional(4, "s", Type.STRING),
          Field.optional(5, "flag", Type.BOOLEAN),
          Field.optional(6, "amount", new Type.Decimal(12, 2)),
          Field.optional(
              7,
              "box",
              new Type.Struct(
                  List.of(
                      Field.optional(8, "size", Type.INT),
                      Field.optional(9, "tags", new Type.ListOf(10, false, Type.STRING))))),
          Field.optional(
              11,
              "lookup",
              new Type.MapOf(12, Type.STRING, 13, false, new Type.ListOf(14, true, Type.LONG))),
          Field.optional(
              15,
              "items",
              new Type.ListOf(
                  16,
                  false,
                  new Type.Struct(
                      List.of(
                          Field.required(17, "sku", Type.INT),
                          Field.optional(18, "price", Type.DOUBLE))))));

  static final String COLUMNS =
      """
      required int64 id = 1; optional int32 n = 2; optional double x = 3;
      optional binary s (STRING) = 4; optional boolean flag = 5;
      optional int64 amount (DECIMAL(12,2)) = 6;
      optional group box = 7 { optional int32 size = 8;
        optional group tags (LIST) = 9 { repeated group list { optional binary element (STRING) = 10; } } }
      optional group lookup (MAP) = 11 { repeated group key_value { required binary key (STRING) = 12;
        optional group value (LIST) = 13 { repeated group list { required int64 element = 14; } } } }
      optional group items (LIST) = 15 { repeated group list { optional group element = 16 {
        required int32 sku = 17; optional double price = 18; } } }
      """;

  private static final int[] FILTERED = {1, 1, 2, 3, 4, 5, 6, 8};
  private static final double[] ODD = {Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY};

  final List<List<Object>> rows = new ArrayList<>();
  private final Random random;
  private final int spread;
  private final boolean clustered;
  private final double nullShare;

  RandomRows(Random random, int count) {
    this.random = random;
    this.spread = new int[] {3, 40, 5000}[random.nextInt(3)];
    this.clustered = random.nextBoolean();
    this.nullShare = new double[] {0, 0.1, 0.9}[random.nextInt(3)];
    for (int row = 0; row < count; row++) {
      List<Object> values = struct(SCHEMA.columns(), row);
      values.set(0, (long) row);
      rows.add(values);
    }
  }

  Expression filter(int depth) {
    if (depth > 0 && random.nextInt(3) == 0) {
      List<Expression> operands = List.of(filter(depth - 1), filter(depth - 1));
      return random.nextBoolean() ? Expression.and(operands) : Expression.or(operands);
    }
    Field field = SCHEMA.field(FILTERED[random.nextInt(FILTERED.length)]).orElseThrow();
    Term term = Term.column(field.id(), field.name(), field.type());
    Object value = literal(field);
    Expression predicate =
        switch (random.nextInt(6)) {
          case 0 -> new Expression.IsNull(term, false);
          case 1, 2 ->
              Expression.In.of(
                  term,
                  IntStream.rangeClosed(0, random.nextInt(40))
                      .mapToObj(i -> literal(field))
                      .toList());
          case 3 ->
              value instanceof String text
                  ? new Expression.StartsWith(term, text.substring(0, 3), false)
                  : new Expression.Comparison(term, Operator.LESS, value);
          case 4 -> new Expression.Comparison(term, Operator.EQUAL, value);
          default -> new Expression.Comparison(term, Operator.values()[random.nextInt(6)], value);
        };
    return random.nextInt(5) == 0 ? predicate.negate() : predicate;
  }

  static boolean matches(Expression filter, List<Object> row) {
    if (filter instanceof Expression.And and) {
      return and.operands().stream().allMatch(operand -> matches(operand, row));
    }
    if (filter instanceof Expression.Or or) {
      return or.operands().stream().anyMatch(operand -> matches(operand, row));
    }
    if (!(filter instanceof Expression.Predicate predicate)) {
      return filter == Expression.TRUE;
    }
    int id = predicate.term().fieldId();
    Object value =
        id != 8 ? row.get(id - 1) : row.get(6) == null ? null : ((List<?>) row.get(6)).get(0);
    var order = Values.order(predicate.term().type());
    if (predicate instanceof Expression.IsNull isNull) {
      return (value == null) != isNull.negated();
    } else if (value == null) {
      return false;
    } else if (predicate instanceof Expression.In in) {
      return in.values().stream().anyMatch(v -> order.compare(value, v) == 0) != in.negated();
    } else if (predicate instanceof Expression.StartsWith starts) {
      return ((String) value).startsWith(starts.prefix()) != starts.negated();
    }
    Expression.Comparison comparison = (Expression.Comparison) predicate;
    return comparison.operator().holds(order.compare(value, comparison.value()));
  }

  private Object literal(Field field) {
    int row = random.nextInt(rows.size() + 2) - 1;
    return field.id() == 1 ? (Object) (long) row : present(field.type(), row);
  }

  private List<Object> struct(List<Field> fields, int row) {
    List<Object> values = new ArrayList<>();
    fields.forEach(field -> values.add(value(field, row)));
    return values;
  }

  private Object value(Field field, int row) {
    boolean inRunOfNulls = clustered && nullShare > 0 && (row / 90 + field.id()) % 4 == 0;
    return !field.required() && (inRunOfNulls || random.nextDouble() < nullShare)
        ? null
        : present(field.type(), row);
  }

  private Object present(Type type, int row) {
    int number = clustered ? row * spread / 500 + random.nextInt(3) : random.nextInt(spread);
    return switch (type.kind()) {
      case BOOLEAN -> number % 2 == 0;
      case INT -> number - 2;
      case LONG -> (long) number;
      case DOUBLE ->
          random.nextInt(300) == 0 ? ODD[random.nextInt(ODD.length)] : (number - 2) / 4.0;
      case STRING -> "ё%03d-%s".formatted(number, "🧊".repeat(Math.abs(number) % 3 * 20));
      case DECIMAL -> BigDecimal.valueOf(number - 2, 2);
      case STRUCT -> struct(type.fields(), row);
      case LIST -> {
        List<Object> elements = new ArrayList<>();
        for (int left = random.nextInt(25) == 0 ? 20 : random.nextInt(3); left > 0; left--) {
          elements.add(value(type.fields().get(0), row));
        }
        yield elements;
      }
      case MAP -> {
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (int left = random.nextInt(3); left > 0; left--) {
          entries.put("key" + left, value(type.fields().get(1), row));
        }
        yield entries;
      }
      default -> throw new IllegalArgumentException(type.toString());
    };
  }
}
