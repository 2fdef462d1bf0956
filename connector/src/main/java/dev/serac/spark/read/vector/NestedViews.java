package dev.serac.spark.read.vector;

import java.util.List;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;

/** Structs, lists and maps that keep the nulls and lengths of a vector but have other children. */
public final class NestedViews {
  private NestedViews() {}

  public static ColumnVector struct(DataType type, ColumnVector shape, List<ColumnVector> fields) {
    ColumnVector[] children = fields.toArray(ColumnVector[]::new);
    return new VectorView(type, shape) {
      @Override
      public ColumnVector getChild(int ordinal) {
        return children[ordinal];
      }
    };
  }

  public static ColumnVector list(
      DataType type, WritableColumnVector shape, ColumnVector elements) {
    return new VectorView(type, shape) {
      @Override
      public ColumnarArray getArray(int row) {
        return shape.isNullAt(row)
            ? shape.getArray(row)
            : new ColumnarArray(elements, shape.getArrayOffset(row), shape.getArrayLength(row));
      }
    };
  }

  public static ColumnVector map(
      DataType type, WritableColumnVector shape, ColumnVector keys, ColumnVector values) {
    return new VectorView(type, shape) {
      @Override
      public ColumnarMap getMap(int row) {
        return shape.isNullAt(row)
            ? shape.getMap(row)
            : new ColumnarMap(keys, values, shape.getArrayOffset(row), shape.getArrayLength(row));
      }
    };
  }

  /** A field of a struct, null wherever the struct is. */
  public static ColumnVector field(ColumnVector struct, int ordinal) {
    ColumnVector field = struct.getChild(ordinal);
    return new VectorView(field.dataType(), field) {
      @Override
      public boolean hasNull() {
        return struct.hasNull() || field.hasNull();
      }

      @Override
      public boolean isNullAt(int row) {
        return struct.isNullAt(row) || field.isNullAt(row);
      }
    };
  }
}
