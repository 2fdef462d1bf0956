package dev.serac.spark.changes;

import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.scan.changes.ChangeTask;
import dev.serac.scan.changes.ChangeTask.Commit;
import dev.serac.scan.changes.ChangeTask.Kind;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import dev.serac.spark.read.ColumnPruning;
import dev.serac.spark.read.vector.ConstantVector;
import dev.serac.spark.session.OpenTable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** The columns of a read of the feed: some come from the file, and the rest from the commit. */
record ChangeColumns(List<Field> fields) implements Serializable {
  static ChangeColumns of(OpenTable table, StructType requested) {
    List<Field> fields = new ArrayList<>();
    for (StructField wanted : requested.fields()) {
      fields.add(
          ChangesTable.CHANGE_COLUMNS
              .field(List.of(wanted.name()))
              .orElseGet(
                  () ->
                      ColumnPruning.project(table, new StructType().add(wanted)).columns().get(0)));
    }
    SparkTypes.requireUsable(Schema.of(fields));
    return new ChangeColumns(fields);
  }

  /** What to read from the data files. */
  Schema stored() {
    return Schema.of(fields.stream().filter(field -> !isConstant(field)).toList());
  }

  /** A batch of {@link #stored} columns, with the others put in. */
  ColumnarBatch complete(ColumnarBatch stored, ChangeTask task) {
    ColumnVector[] vectors = new ColumnVector[fields.size()];
    int nextStored = 0;
    for (int i = 0; i < vectors.length; i++) {
      Field field = fields.get(i);
      vectors[i] = isConstant(field) ? constant(field, task) : stored.column(nextStored++);
    }
    return new ColumnarBatch(vectors, stored.numRows());
  }

  /** The value of one of the feed's own columns. */
  static Object value(int fieldId, Kind kind, Commit commit) {
    if (fieldId == ReservedFields.CHANGE_TYPE.id()) {
      return kind.name();
    } else if (fieldId == ReservedFields.CHANGE_ORDINAL.id()) {
      return commit.ordinal();
    } else if (fieldId == ReservedFields.COMMIT_SNAPSHOT_ID.id()) {
      return commit.snapshotId();
    }
    return false;
  }

  private static ColumnVector constant(Field field, ChangeTask task) {
    Object value = value(field.id(), task.kind(), task.commit());
    return ConstantVector.of(
        SparkTypes.toSpark(field.type()), SparkValues.toSpark(field.type(), value));
  }

  /** Asked for {@code _deleted}, a file's reader would also return rows that are not changes. */
  private static boolean isConstant(Field field) {
    return field.id() == ReservedFields.DELETED.id()
        || ChangesTable.CHANGE_COLUMNS.field(field.id()).isPresent();
  }
}
