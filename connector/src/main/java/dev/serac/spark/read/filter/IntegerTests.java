package dev.serac.spark.read.filter;

import dev.serac.expression.Expression.Comparison;
import dev.serac.expression.Expression.In;
import dev.serac.expression.Expression.Predicate;
import dev.serac.expression.Expression.Term;
import dev.serac.format.Type;
import dev.serac.spark.read.vector.FieldVectors;
import dev.serac.spark.read.vector.RowSelection;
import org.apache.spark.sql.vectorized.ColumnVector;

/**
 * Tests of the types that keys usually have. Each has a loop of its own, with no call to dispatch.
 */
final class IntegerTests {
  private IntegerTests() {}

  static RowTest compile(Predicate predicate) {
    Term term = predicate.term();
    Type.Kind kind = term.sourceType().kind();
    boolean narrow = kind == Type.Kind.INT || kind == Type.Kind.DATE;
    if (predicate instanceof In in) {
      return new InSet(term.fieldId(), narrow, new LongSet(in.values()), !in.negated());
    }
    Comparison comparison = (Comparison) predicate;
    long value = ((Number) comparison.value()).longValue();
    int id = term.fieldId();
    return switch (comparison.operator()) {
      case EQUAL -> new InRange(id, narrow, value, value, true);
      case NOT_EQUAL -> new InRange(id, narrow, value, value, false);
      case LESS_OR_EQUAL -> new InRange(id, narrow, Long.MIN_VALUE, value, true);
      case GREATER -> new InRange(id, narrow, Long.MIN_VALUE, value, false);
      case GREATER_OR_EQUAL -> new InRange(id, narrow, value, Long.MAX_VALUE, true);
      case LESS -> new InRange(id, narrow, value, Long.MAX_VALUE, false);
    };
  }

  private record InRange(int fieldId, boolean narrow, long lowest, long highest, boolean inside)
      implements RowTest {
    @Override
    public void keepMatching(FieldVectors batch, RowSelection selection) {
      ColumnVector column = batch.field(fieldId);
      boolean hasNull = column.hasNull();
      int[] rows = selection.rows();
      int kept = 0;
      for (int i = 0, size = selection.size(); i < size; i++) {
        int row = rows[i];
        if (!hasNull || !column.isNullAt(row)) {
          long value = narrow ? column.getInt(row) : column.getLong(row);
          rows[kept] = row;
          kept += (value >= lowest && value <= highest) == inside ? 1 : 0;
        }
      }
      selection.truncate(kept);
    }
  }

  private record InSet(int fieldId, boolean narrow, LongSet values, boolean inside)
      implements RowTest {
    @Override
    public void keepMatching(FieldVectors batch, RowSelection selection) {
      ColumnVector column = batch.field(fieldId);
      boolean hasNull = column.hasNull();
      int[] rows = selection.rows();
      int kept = 0;
      for (int i = 0, size = selection.size(); i < size; i++) {
        int row = rows[i];
        if ((!hasNull || !column.isNullAt(row))
            && values.contains(narrow ? column.getInt(row) : column.getLong(row)) == inside) {
          rows[kept++] = row;
        }
      }
      selection.truncate(kept);
    }
  }
}
