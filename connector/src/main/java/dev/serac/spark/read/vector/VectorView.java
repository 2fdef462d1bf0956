package dev.serac.spark.read.vector;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VariantType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * A vector that answers as its source does, but for the getters that a subclass overrides. It owns
 * nothing, and stays valid while the source is refilled batch after batch.
 */
abstract class VectorView extends ColumnVector {
  final ColumnVector source;

  VectorView(DataType type, ColumnVector source) {
    super(type);
    this.source = source;
  }

  /** Lists and maps address their elements by offset, so only these children go by row. */
  static ColumnVector[] mapChildren(ColumnVector parent, UnaryOperator<ColumnVector> view) {
    DataType type = parent.dataType();
    int variantParts = type instanceof VariantType ? 2 : 0;
    ColumnVector[] children =
        new ColumnVector[type instanceof StructType struct ? struct.size() : variantParts];
    Arrays.setAll(children, ordinal -> view.apply(parent.getChild(ordinal)));
    return children;
  }

  @Override
  public void close() {}

  @Override
  public boolean hasNull() {
    return source.hasNull();
  }

  @Override
  public int numNulls() {
    return source.numNulls();
  }

  @Override
  public boolean isNullAt(int row) {
    return source.isNullAt(row);
  }

  @Override
  public boolean getBoolean(int row) {
    return source.getBoolean(row);
  }

  @Override
  public byte getByte(int row) {
    return source.getByte(row);
  }

  @Override
  public short getShort(int row) {
    return source.getShort(row);
  }

  @Override
  public int getInt(int row) {
    return source.getInt(row);
  }

  @Override
  public long getLong(int row) {
    return source.getLong(row);
  }

  @Override
  public float getFloat(int row) {
    return source.getFloat(row);
  }

  @Override
  public double getDouble(int row) {
    return source.getDouble(row);
  }

  @Override
  public ColumnarArray getArray(int row) {
    return source.getArray(row);
  }

  @Override
  public ColumnarMap getMap(int row) {
    return source.getMap(row);
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    return source.getDecimal(row, precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    return source.getUTF8String(row);
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    return source.getBinary(row);
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    return source.getChild(ordinal);
  }
}
