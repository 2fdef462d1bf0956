package dev.serac.spark.write.files;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.jspecify.annotations.Nullable;
import scala.Function2;

/** Takes one primitive column, which may lie inside structs, out of Spark's rows. */
public final class ColumnValue {
  private final int[] ordinals;
  private final int[] widths;
  private final Type type;
  private final Function2<SpecializedGetters, Object, Object> getter;

  public ColumnValue(Schema schema, int fieldId) {
    List<Field> path = schema.path(fieldId);
    ordinals = new int[path.size()];
    widths = new int[path.size()];
    Type parent = schema.asStruct();
    for (int depth = 0; depth < path.size(); depth++) {
      ordinals[depth] = parent.fields().indexOf(path.get(depth));
      parent = path.get(depth).type();
      widths[depth] = parent.fields().size();
    }
    type = parent;
    getter = InternalRow.getAccessor(SparkTypes.toSpark(type), true);
  }

  public Type type() {
    return type;
  }

  /** As Spark holds it, valid only as long as the row is. */
  public @Nullable Object internal(InternalRow row) {
    InternalRow struct = row;
    int last = ordinals.length - 1;
    for (int depth = 0; depth < last; depth++) {
      if (struct.isNullAt(ordinals[depth])) {
        return null;
      }
      struct = struct.getStruct(ordinals[depth], widths[depth]);
    }
    return getter.apply(struct, ordinals[last]);
  }

  /** As one of {@link dev.serac.format.Values}. */
  public @Nullable Object single(InternalRow row) {
    Object value = internal(row);
    return value == null ? null : SparkValues.fromSpark(type, value);
  }
}
