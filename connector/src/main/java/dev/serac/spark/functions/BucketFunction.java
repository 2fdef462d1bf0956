package dev.serac.spark.functions;

import com.google.common.math.IntMath;
import dev.serac.format.Transform;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.connector.catalog.functions.Reducer;
import org.apache.spark.sql.connector.catalog.functions.ReducibleFunction;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** {@code bucket(count, value)}, for values of one type. */
public record BucketFunction(DataType source)
    implements ScalarFunction<Integer>, ReducibleFunction<Integer, Integer> {

  static BucketFunction bind(List<DataType> types) {
    DataType source = Arguments.sizedValue(types, "number of buckets");
    Arguments.require(
        Arguments.isTruncatable(source)
            || Arguments.TIMESTAMPS.contains(source)
            || source.equals(DataTypes.DateType),
        "the column to be a date, an integer, a decimal, a timestamp, a string or binary");
    return new BucketFunction(
        Arguments.SMALL_INTEGERS.contains(source) ? DataTypes.IntegerType : source);
  }

  public static int invoke(int count, int value) {
    return new Transform.Bucket(count).ofLong(value);
  }

  public static int invoke(int count, long value) {
    return new Transform.Bucket(count).ofLong(value);
  }

  public static @Nullable Integer invoke(int count, byte @Nullable [] value) {
    return value == null ? null : new Transform.Bucket(count).ofBytes(value);
  }

  public static @Nullable Integer invoke(int count, @Nullable UTF8String value) {
    return value == null ? null : invoke(count, value.getBytes());
  }

  public static @Nullable Integer invoke(int count, @Nullable Decimal value) {
    return value == null
        ? null
        : invoke(count, value.toJavaBigDecimal().unscaledValue().toByteArray());
  }

  @Override
  public String name() {
    return "bucket";
  }

  @Override
  public String canonicalName() {
    return "iceberg.bucket(" + source.catalogString() + ")";
  }

  @Override
  public DataType[] inputTypes() {
    return new DataType[] {DataTypes.IntegerType, source};
  }

  @Override
  public DataType resultType() {
    return DataTypes.IntegerType;
  }

  /** Tables with 8 and with 12 buckets join without a shuffle, as if both had 4. */
  @Override
  public @Nullable Reducer<Integer, Integer> reducer(
      int count, ReducibleFunction<?, ?> other, int otherCount) {
    int common = IntMath.gcd(count, otherCount);
    return equals(other) && common > 1 && common < count ? new Fewer(common) : null;
  }

  private record Fewer(int count) implements Reducer<Integer, Integer>, Serializable {
    @Override
    public @Nullable Integer reduce(@Nullable Integer bucket) {
      return bucket == null ? null : bucket % count;
    }

    /** Spark asks from 4.2. */
    @SuppressWarnings({"MissingOverride", "UnusedMethod", "EffectivelyPrivate"})
    public DataType resultType() {
      return DataTypes.IntegerType;
    }
  }
}
