package dev.serac.spark.read.vector;

import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * One value of any type in every row. Unlike Spark's constant vector it has no length, so it can
 * also stand for a field of a list's elements, and it needs no row map.
 */
public final class ConstantVector extends VectorView {
  private final boolean isNull;
  private final ColumnVector[] children;

  private ConstantVector(ColumnVector oneRow) {
    super(oneRow.dataType(), oneRow);
    this.isNull = oneRow.isNullAt(0);
    this.children = mapChildren(oneRow, ConstantVector::new);
  }

  /** A vector of {@code value}, which is in Spark's internal form. */
  public static ColumnVector of(DataType type, @Nullable Object value) {
    RowBuffer oneRow = new RowBuffer(new StructType().add("value", type), 1);
    oneRow.append(new GenericInternalRow(new Object[] {value}));
    return new ConstantVector(oneRow.columns()[0]);
  }

  @Override
  public boolean isNullAt(int row) {
    return isNull;
  }

  @Override
  public boolean getBoolean(int row) {
    return source.getBoolean(0);
  }

  @Override
  public int getInt(int row) {
    return source.getInt(0);
  }

  @Override
  public long getLong(int row) {
    return source.getLong(0);
  }

  @Override
  public float getFloat(int row) {
    return source.getFloat(0);
  }

  @Override
  public double getDouble(int row) {
    return source.getDouble(0);
  }

  @Override
  public ColumnarArray getArray(int row) {
    return source.getArray(0);
  }

  @Override
  public ColumnarMap getMap(int row) {
    return source.getMap(0);
  }

  @Override
  public Decimal getDecimal(int row, int precision, int scale) {
    return source.getDecimal(0, precision, scale);
  }

  @Override
  public UTF8String getUTF8String(int row) {
    return source.getUTF8String(0);
  }

  @Override
  public byte[] getBinary(int row) {
    return source.getBinary(0);
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    return children[ordinal];
  }
}
