package dev.serac.spark.read.avro;

import dev.serac.format.Type;
import dev.serac.spark.convert.SparkValues;
import dev.serac.spark.read.avro.AvroDecoders.ValueDecoder;
import dev.serac.spark.read.rows.StoredValues;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/** Decoders of types without fields, from what they are stored as, or were before a promotion. */
final class AvroLeaves {
  private static final long MICROS_PER_MILLI = 1000;

  private AvroLeaves() {}

  /** Null if such a stored value is not of the type. */
  static @Nullable ValueDecoder of(Type type, Schema stored) {
    Type.Kind kind = type.kind();
    return switch (stored.getType()) {
      case BOOLEAN -> kind == Type.Kind.BOOLEAN ? Decoder::readBoolean : null;
      case INT, LONG -> wholeNumber(type, stored);
      case FLOAT -> type.isFloatingPoint() ? in -> SparkValues.toSpark(type, in.readFloat()) : null;
      case DOUBLE -> kind == Type.Kind.DOUBLE ? Decoder::readDouble : null;
      case STRING ->
          kind == Type.Kind.UUID ? in -> UTF8String.fromBytes(bytes(in)) : binary(type, stored);
      case BYTES, FIXED -> binary(type, stored);
      case ENUM ->
          kind == Type.Kind.STRING
              ? in -> UTF8String.fromString(stored.getEnumSymbols().get(in.readEnum()))
              : null;
      case RECORD -> kind == Type.Kind.VARIANT ? variant(stored) : null;
      case ARRAY, MAP, UNION, NULL -> null;
    };
  }

  private static @Nullable ValueDecoder wholeNumber(Type type, Schema stored) {
    boolean isInt = stored.getType() == Schema.Type.INT;
    String unit = String.valueOf(stored.getProp("logicalType"));
    long toMicros = unit.endsWith("-millis") ? MICROS_PER_MILLI : 1;
    long fromNanos = unit.endsWith("-nanos") ? 1000 : 1;
    return switch (type.kind()) {
      case INT, DATE -> isInt ? Decoder::readInt : null;
      case LONG -> Decoder::readLong;
      case TIME -> in -> SparkValues.toSpark(type, in.readLong() * toMicros);
      case TIMESTAMP, TIMESTAMP_NS, TIMESTAMPTZ, TIMESTAMPTZ_NS ->
          isInt
              ? in -> SparkValues.toSpark(type, in.readInt())
              : in -> Math.floorDiv(Math.multiplyExact(in.readLong(), toMicros), fromNanos);
      default -> null;
    };
  }

  private static @Nullable ValueDecoder binary(Type type, Schema stored) {
    if (type instanceof Type.Decimal decimal) {
      return stored.getLogicalType() instanceof LogicalTypes.Decimal digits
          ? in ->
              StoredValues.decimal(
                  decimal, new BigDecimal(new BigInteger(bytes(in, stored)), digits.getScale()))
          : null;
    }
    return StoredValues.fromBytes(type)
        .<ValueDecoder>map(convert -> in -> convert.apply(bytes(in, stored)))
        .orElse(null);
  }

  private static @Nullable ValueDecoder variant(Schema stored) {
    List<String> names = stored.getFields().stream().map(Schema.Field::name).toList();
    if (!Set.copyOf(names).equals(Set.of("metadata", "value"))
        || stored.getFields().stream()
            .anyMatch(part -> part.schema().getType() != Schema.Type.BYTES)) {
      return null;
    }
    boolean valueFirst = names.get(0).equals("value");
    return in -> {
      byte[] first = bytes(in);
      byte[] second = bytes(in);
      return valueFirst ? new VariantVal(first, second) : new VariantVal(second, first);
    };
  }

  private static byte[] bytes(Decoder in, Schema stored) throws IOException {
    if (stored.getType() != Schema.Type.FIXED) {
      return bytes(in);
    }
    byte[] bytes = new byte[stored.getFixedSize()];
    in.readFixed(bytes);
    return bytes;
  }

  /** With no buffer to reuse, Avro makes one of just the value's length. */
  private static byte[] bytes(Decoder in) throws IOException {
    return in.readBytes(null).array();
  }
}
