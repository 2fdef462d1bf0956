package dev.serac.spark.read.vector;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import java.util.List;
import org.apache.spark.sql.vectorized.ColumnVector;

/**
 * The vectors of a schema's columns, looked up by field id.
 *
 * @param columns in the schema's order
 */
public record FieldVectors(Schema schema, ColumnVector[] columns) {
  /** A column, or a field inside structs, which is null wherever one of those is. */
  public ColumnVector field(int fieldId) {
    List<Field> path = schema.path(fieldId);
    ColumnVector vector = columns[indexOf(schema.columns(), path.get(0))];
    for (int depth = 1; depth < path.size(); depth++) {
      List<Field> siblings = path.get(depth - 1).type().fields();
      vector = NestedViews.field(vector, indexOf(siblings, path.get(depth)));
    }
    return vector;
  }

  private static int indexOf(List<Field> fields, Field field) {
    int index = 0;
    while (fields.get(index).id() != field.id()) {
      index++;
    }
    return index;
  }
}
