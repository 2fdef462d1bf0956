package dev.serac.spark.read.vector;

import dev.serac.spark.compat.NewerTypes;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.RowToColumnConverter;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;

/** Collects rows of any types in vectors. */
public final class RowBuffer {
  private final RowToColumnConverter converter;
  private final WritableColumnVector[] storage;
  private final ColumnVector[] columns;

  public RowBuffer(StructType schema, int capacity) {
    // Spark's converter lacks the void and time types, and its vectors lack the spatial types.
    StructType convertible = (StructType) replace(schema, RowBuffer::convertible);
    StructType storable =
        (StructType) replace(convertible, t -> NewerTypes.isShape(t) ? DataTypes.BinaryType : t);
    this.converter = new RowToColumnConverter(convertible);
    this.storage = OnHeapColumnVector.allocateColumns(capacity, storable);
    this.columns = new ColumnVector[storage.length];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = retyped(schema.fields()[i].dataType(), storage[i]);
    }
  }

  public void append(InternalRow row) {
    converter.convert(row, storage);
  }

  public void clear() {
    for (WritableColumnVector vector : storage) {
      vector.reset();
    }
  }

  public ColumnVector[] columns() {
    return columns;
  }

  private static DataType convertible(DataType leaf) {
    if (leaf instanceof NullType) {
      return DataTypes.BooleanType;
    }
    return NewerTypes.isTime(leaf) ? DataTypes.LongType : leaf;
  }

  private static ColumnVector retyped(DataType type, WritableColumnVector stored) {
    if (type.sameType(stored.dataType())) {
      return stored;
    }
    if (type instanceof StructType struct) {
      ColumnVector[] fields = new ColumnVector[struct.size()];
      Arrays.setAll(fields, i -> retyped(struct.fields()[i].dataType(), stored.getChild(i)));
      return NestedViews.struct(type, stored, Arrays.asList(fields));
    }
    if (type instanceof ArrayType list) {
      return NestedViews.list(type, stored, retyped(list.elementType(), stored.arrayData()));
    }
    if (type instanceof MapType map) {
      return NestedViews.map(
          type,
          stored,
          retyped(map.keyType(), stored.getChild(0)),
          retyped(map.valueType(), stored.getChild(1)));
    }
    return new VectorView(type, stored) {};
  }

  /** Everything becomes nullable: the converter looks for nulls only where a type allows them. */
  private static DataType replace(DataType type, UnaryOperator<DataType> leaves) {
    if (type instanceof StructType struct) {
      return new StructType(
          Arrays.stream(struct.fields())
              .map(f -> DataTypes.createStructField(f.name(), replace(f.dataType(), leaves), true))
              .toArray(StructField[]::new));
    }
    if (type instanceof ArrayType list) {
      return new ArrayType(replace(list.elementType(), leaves), true);
    }
    if (type instanceof MapType map) {
      return new MapType(replace(map.keyType(), leaves), replace(map.valueType(), leaves), true);
    }
    return leaves.apply(type);
  }
}
