package dev.serac.spark.convert;

import dev.serac.format.Bytes;
import dev.serac.format.Field;
import dev.serac.format.Type;
import dev.serac.format.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The single {@link Values} of the table format as Spark's internal values, and back. */
public final class SparkValues {
  private static final long NANOS_PER_MICRO = 1000;
  private static final int UUID_TEXT_LENGTH = 36;

  private SparkValues() {}

  /**
   * The value as a row of {@link SparkTypes#toSpark(Type)} holds it. It may stem from before its
   * column was widened, and may be the initial default of a struct, list or map.
   */
  public static @Nullable Object toSpark(Type type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    Object widened = Values.widen(type, value);
    return switch (type.kind()) {
      case UNKNOWN -> null;
      case BOOLEAN, INT, LONG, FLOAT, DOUBLE, DATE, TIMESTAMP, TIMESTAMPTZ -> widened;
      case TIME -> (Long) widened * NANOS_PER_MICRO;
      case TIMESTAMP_NS, TIMESTAMPTZ_NS -> Math.floorDiv((Long) widened, NANOS_PER_MICRO);
      case DECIMAL -> Decimal.apply((BigDecimal) value);
      case STRING, UUID -> UTF8String.fromString(value.toString());
      case FIXED, BINARY -> ((Bytes) value).array();
      case STRUCT -> struct(type.fields(), (Map<?, ?>) value);
      case LIST -> array(((Type.ListOf) type).element(), (List<?>) value);
      case MAP ->
          new ArrayBasedMapData(
              array(((Type.MapOf) type).key(), ((Map<?, ?>) value).keySet()),
              array(((Type.MapOf) type).value(), ((Map<?, ?>) value).values()));
      case VARIANT, GEOMETRY, GEOGRAPHY -> throw noSingleValue(type);
    };
  }

  /** The single value of a primitive type. It shares no memory with the row that it came from. */
  public static @Nullable Object fromSpark(Type type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case UNKNOWN -> null;
      case BOOLEAN, FLOAT -> value;
      case INT, DATE -> ((Number) value).intValue();
      case LONG, TIMESTAMP, TIMESTAMPTZ -> ((Number) value).longValue();
      case DOUBLE -> ((Number) value).doubleValue();
      case TIME -> (Long) value / NANOS_PER_MICRO;
      case TIMESTAMP_NS, TIMESTAMPTZ_NS -> Math.multiplyExact((Long) value, NANOS_PER_MICRO);
      case DECIMAL ->
          ((Decimal) value)
              .toJavaBigDecimal()
              .setScale(((Type.Decimal) type).scale(), RoundingMode.UNNECESSARY);
      case STRING -> value.toString();
      case UUID -> parseUuid(value.toString());
      case FIXED, BINARY -> bytes(type, (byte[]) value);
      case VARIANT, GEOMETRY, GEOGRAPHY, STRUCT, LIST, MAP -> throw noSingleValue(type);
    };
  }

  /** Unlike {@link UUID#fromString}, refuses groups that are too short. */
  public static UUID parseUuid(String text) {
    if (text.length() != UUID_TEXT_LENGTH) {
      throw ConvertErrors.notAUuid(text);
    }
    try {
      return UUID.fromString(text);
    } catch (IllegalArgumentException e) {
      throw ConvertErrors.notAUuid(text);
    }
  }

  private static Bytes bytes(Type type, byte[] value) {
    if (type instanceof Type.Fixed fixed && fixed.length() != value.length) {
      throw ConvertErrors.wrongLength(type, value.length);
    }
    return Bytes.wrap(value.clone());
  }

  private static GenericInternalRow struct(List<Field> fields, Map<?, ?> valuesById) {
    return new GenericInternalRow(
        fields.stream()
            .map(
                field ->
                    toSpark(
                        field.type(),
                        valuesById.containsKey(field.id())
                            ? valuesById.get(field.id())
                            : field.initialDefault()))
            .toArray());
  }

  private static GenericArrayData array(Field element, Collection<?> values) {
    return new GenericArrayData(values.stream().map(v -> toSpark(element.type(), v)).toArray());
  }

  private static IllegalArgumentException noSingleValue(Type type) {
    return new IllegalArgumentException(type + " has no single values");
  }
}
