package dev.serac.spark.read.filter;

import dev.serac.expression.Expression;
import dev.serac.expression.Expression.Comparison;
import dev.serac.expression.Expression.In;
import dev.serac.expression.Expression.Predicate;
import dev.serac.expression.Expression.StartsWith;
import dev.serac.expression.Matcher;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import dev.serac.spark.read.vector.FieldVectors;
import dev.serac.spark.read.vector.RowSelection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.unsafe.types.UTF8String;

/** Compiles a filter into loops over vectors. */
final class RowTests {
  private static final RowTest KEEP_ALL = (batch, rows) -> {};

  private interface CellTest {
    boolean holds(ColumnVector column, int row);
  }

  private RowTests() {}

  static RowTest compile(Expression filter) {
    if (filter instanceof Expression.And and) {
      List<RowTest> tests = and.operands().stream().map(e -> compile(e)).toList();
      return (batch, rows) -> tests.forEach(test -> test.keepMatching(batch, rows));
    }
    if (filter instanceof Expression.Or or) {
      List<RowTest> tests = or.operands().stream().map(e -> compile(e)).toList();
      return (batch, rows) -> keepMatchingAny(tests, batch, rows);
    }
    if (filter instanceof Predicate predicate) {
      return predicate(predicate);
    }
    return filter == Expression.TRUE ? KEEP_ALL : (batch, rows) -> rows.truncate(0);
  }

  private static void keepMatchingAny(List<RowTest> tests, FieldVectors batch, RowSelection rows) {
    RowSelection unmatched = rows.copy();
    for (RowTest test : tests) {
      RowSelection matched = unmatched.copy();
      test.keepMatching(batch, matched);
      unmatched.removeAll(matched);
    }
    rows.removeAll(unmatched);
  }

  private static RowTest predicate(Predicate predicate) {
    int fieldId = predicate.term().fieldId();
    Type type = predicate.term().sourceType();
    if (!SparkTypes.isUsable(type)) {
      return KEEP_ALL;
    }
    if (predicate.term().transform() != Transform.IDENTITY) {
      return boxed(predicate);
    }
    if (predicate instanceof Expression.IsNull isNull) {
      return cells(fieldId, (column, row) -> column.isNullAt(row) != isNull.negated());
    }
    return switch (type.kind()) {
      case INT, DATE, LONG, TIMESTAMP, TIMESTAMPTZ -> IntegerTests.compile(predicate);
      case FLOAT, DOUBLE ->
          predicate instanceof Comparison comparison ? floats(comparison) : boxed(predicate);
      case STRING -> strings(predicate);
      default -> boxed(predicate);
    };
  }

  private static RowTest floats(Comparison comparison) {
    // Adding zero turns -0.0 into 0.0, and Double.compare puts NaN last, as Spark does.
    double value = ((Number) comparison.value()).doubleValue() + 0d;
    boolean single = comparison.term().sourceType().kind() == Type.Kind.FLOAT;
    return values(
        comparison.term().fieldId(),
        (column, row) -> {
          double cell = single ? column.getFloat(row) : column.getDouble(row);
          return comparison.operator().holds(Double.compare(cell + 0d, value));
        });
  }

  private static RowTest strings(Predicate predicate) {
    int fieldId = predicate.term().fieldId();
    if (predicate instanceof In in) {
      if (in.values().stream().anyMatch(RowTests::lostBytes)) {
        return KEEP_ALL;
      }
      Set<UTF8String> wanted =
          in.values().stream()
              .map(value -> UTF8String.fromString((String) value))
              .collect(Collectors.toSet());
      return values(
          fieldId, (column, row) -> wanted.contains(column.getUTF8String(row)) != in.negated());
    }
    if (predicate instanceof StartsWith startsWith) {
      UTF8String prefix = UTF8String.fromString(startsWith.prefix());
      return lostBytes(startsWith.prefix())
          ? KEEP_ALL
          : values(
              fieldId,
              (column, row) ->
                  column.getUTF8String(row).startsWith(prefix) != startsWith.negated());
    }
    Comparison comparison = (Comparison) predicate;
    UTF8String value = UTF8String.fromString((String) comparison.value());
    return lostBytes(comparison.value())
        ? KEEP_ALL
        : values(
            fieldId,
            (column, row) ->
                comparison.operator().holds(column.getUTF8String(row).binaryCompare(value)));
  }

  /** Spark's strings may hold bytes that are not UTF-8, which a Java string has replaced. */
  private static boolean lostBytes(Object text) {
    return ((String) text).indexOf('\uFFFD') >= 0;
  }

  /** For the rarer types and for transforms: one object for each row. */
  private static RowTest boxed(Predicate predicate) {
    Matcher matcher = new Matcher(predicate);
    Type type = predicate.term().sourceType();
    DataType sparkType = SparkTypes.toSpark(type);
    return cells(
        predicate.term().fieldId(),
        (column, row) -> {
          Object cell = column.isNullAt(row) ? null : cell(column, row, type, sparkType);
          Object value = SparkValues.fromSpark(type, cell);
          return (value instanceof String && lostBytes(value)) || matcher.matches(id -> value);
        });
  }

  private static Object cell(ColumnVector column, int row, Type type, DataType sparkType) {
    return type.kind() == Type.Kind.TIME
        ? column.getLong(row)
        : new ColumnarArray(column, row, 1).get(0, sparkType);
  }

  private static RowTest values(int fieldId, CellTest test) {
    return cells(fieldId, (column, row) -> !column.isNullAt(row) && test.holds(column, row));
  }

  private static RowTest cells(int fieldId, CellTest test) {
    return (batch, selection) -> {
      ColumnVector column = batch.field(fieldId);
      int[] rows = selection.rows();
      int kept = 0;
      for (int i = 0, size = selection.size(); i < size; i++) {
        if (test.holds(column, rows[i])) {
          rows[kept++] = rows[i];
        }
      }
      selection.truncate(kept);
    };
  }
}
