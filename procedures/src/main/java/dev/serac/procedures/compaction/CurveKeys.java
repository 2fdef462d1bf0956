package dev.serac.procedures.compaction;

import static dev.serac.procedures.compaction.CompactionOptions.MAX_OUTPUT_SIZE;
import static dev.serac.procedures.compaction.CompactionOptions.VAR_LENGTH_CONTRIBUTION;

import com.google.common.collect.Iterators;
import dev.serac.format.Schema;
import dev.serac.format.Type.Kind;
import dev.serac.spark.write.files.ColumnValue;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;

/** Gives rows one more column: their position on a curve. */
record CurveKeys(Schema schema, Curve curve, List<Integer> fieldIds, int textBytes, int maxBytes)
    implements Serializable {
  private static final Set<Kind> TEXT = EnumSet.of(Kind.STRING, Kind.UUID, Kind.FIXED, Kind.BINARY);

  static CurveKeys of(Schema schema, RowOrder.AlongCurve order, CompactionOptions options) {
    return new CurveKeys(
        schema,
        order.curve(),
        order.fieldIds(),
        options.get(VAR_LENGTH_CONTRIBUTION),
        options.get(MAX_OUTPUT_SIZE));
  }

  Iterator<InternalRow> appendTo(Iterator<InternalRow> rows) {
    ColumnValue[] columns =
        fieldIds.stream().map(id -> new ColumnValue(schema, id)).toArray(ColumnValue[]::new);
    byte[][] coordinates = new byte[columns.length][];
    GenericInternalRow key = new GenericInternalRow(1);
    JoinedRow joined = new JoinedRow();
    return Iterators.transform(
        rows,
        row -> {
          for (int i = 0; i < columns.length; i++) {
            coordinates[i] =
                Curve.coordinate(
                    columns[i].single(row), TEXT.contains(columns[i].type().kind()), textBytes);
          }
          key.update(0, curve.position(coordinates, maxBytes));
          return joined.apply(row, key);
        });
  }
}
