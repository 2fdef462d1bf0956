package dev.serac.spark.read.rows;

import dev.serac.format.Bytes;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.spark.compat.NewerTypes;
import dev.serac.spark.compat.ShapesSince41;
import dev.serac.spark.convert.SparkTypes;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;

/** What a file stores, as Spark's values. */
public final class StoredValues {
  private StoredValues() {}

  /** Empty if the type is not stored as bytes. The function takes the array over. */
  public static Optional<Function<byte[], Object>> fromBytes(Type type) {
    DataType sparkType = SparkTypes.toSpark(type);
    if (NewerTypes.isShape(sparkType)) {
      return Optional.of(wkb -> ShapesSince41.fromWkb(sparkType, wkb));
    }
    return switch (type.kind()) {
      case STRING -> Optional.of(UTF8String::fromBytes);
      case UUID ->
          Optional.of(
              bytes -> UTF8String.fromString(Values.fromBytes(type, Bytes.wrap(bytes)).toString()));
      case FIXED, BINARY, GEOMETRY, GEOGRAPHY -> Optional.of(bytes -> bytes);
      default -> Optional.empty();
    };
  }

  public static Decimal decimal(Type.Decimal type, BigDecimal value) {
    return Decimal.apply(value, type.precision(), type.scale());
  }
}
