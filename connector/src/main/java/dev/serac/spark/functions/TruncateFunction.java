package dev.serac.spark.functions;

import dev.serac.format.Transform;
import dev.serac.format.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** {@code truncate(width, value)}, for values of one type. */
public record TruncateFunction(DataType source) implements ScalarFunction<Object> {
  static TruncateFunction bind(List<DataType> types) {
    DataType source = Arguments.sizedValue(types, "width");
    Arguments.require(
        Arguments.isTruncatable(source),
        "the column to be an integer, a decimal, a string or binary");
    return new TruncateFunction(source);
  }

  public static byte invoke(int width, byte value) {
    return (byte) invoke(width, (long) value);
  }

  public static short invoke(int width, short value) {
    return (short) invoke(width, (long) value);
  }

  public static int invoke(int width, int value) {
    return (int) invoke(width, (long) value);
  }

  public static long invoke(int width, long value) {
    return value - Math.floorMod(value, positive(width));
  }

  public static @Nullable UTF8String invoke(int width, @Nullable UTF8String value) {
    return value == null ? null : value.substring(0, positive(width));
  }

  public static byte @Nullable [] invoke(int width, byte @Nullable [] value) {
    return value == null || value.length <= positive(width) ? value : Arrays.copyOf(value, width);
  }

  public static @Nullable Decimal invoke(int width, @Nullable Decimal value) {
    if (value == null) {
      return null;
    }
    Type type = new Type.Decimal(value.precision(), value.scale());
    return Decimal.apply(
        (BigDecimal) new Transform.Truncate(width).apply(type, value.toJavaBigDecimal()));
  }

  private static int positive(int width) {
    return new Transform.Truncate(width).width();
  }

  @Override
  public String name() {
    return "truncate";
  }

  @Override
  public String canonicalName() {
    return "iceberg.truncate(" + source.catalogString() + ")";
  }

  @Override
  public DataType[] inputTypes() {
    return new DataType[] {DataTypes.IntegerType, source};
  }

  @Override
  public DataType resultType() {
    return source;
  }
}
