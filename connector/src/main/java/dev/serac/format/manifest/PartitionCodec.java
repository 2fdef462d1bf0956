package dev.serac.format.manifest;

import dev.serac.format.Bytes;
import dev.serac.format.Field;
import dev.serac.format.Partition;
import dev.serac.format.Type;
import dev.serac.format.Values;
import java.math.BigDecimal;
import java.nio.BufferUnderflowException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Partition tuples in Avro. They are read as today's types, whatever they were written as. */
final class PartitionCodec {
  private final AvroField[] stored;
  private final List<Field> fields;

  /** For each stored field, its place in the spec. */
  private final int[] positions;

  PartitionCodec(AvroField record, Type.Struct type) {
    this.stored = record.fields();
    this.fields = type.fields();
    List<Integer> ids = fields.stream().map(Field::id).toList();
    this.positions = Arrays.stream(stored).mapToInt(field -> ids.indexOf(field.id())).toArray();
    if (Arrays.stream(positions).anyMatch(position -> position < 0)) {
      // Early format 1 had no partition field ids: each manifest numbered its own.
      if (stored.length != fields.size()) {
        throw new MalformedAvroException("its partition fields are not those of its spec");
      }
      Arrays.setAll(positions, position -> position);
    }
  }

  Partition read(AvroInput in) {
    if (fields.isEmpty()) {
      return Partition.EMPTY;
    }
    @Nullable Object[] values = new Object[fields.size()];
    for (int i = 0; i < stored.length; i++) {
      if (!stored[i].isNull(in)) {
        values[positions[i]] = read(stored[i], fields.get(positions[i]).type(), in);
      }
    }
    return Partition.of(values);
  }

  private static Object read(AvroField field, Type type, AvroInput in) {
    boolean isText = field.type() == Schema.Type.STRING;
    try {
      return switch (type.kind()) {
        case BOOLEAN -> field.readBoolean(in);
        case INT, DATE -> field.readInt(in);
        case LONG, TIME, TIMESTAMPTZ, TIMESTAMPTZ_NS -> field.readLong(in);
        case TIMESTAMP, TIMESTAMP_NS ->
            field.type() == Schema.Type.INT
                ? Values.widen(type, field.readInt(in))
                : Long.valueOf(field.readLong(in));
        case FLOAT -> field.readFloat(in);
        case DOUBLE -> field.readDouble(in);
        // The result of an unknown transform counts as a string, whatever it is.
        case STRING -> isText ? field.readString(in) : readAsStored(field, in).toString();
        case UUID ->
            isText
                ? UUID.fromString(field.readString(in))
                : Values.fromBytes(type, Bytes.wrap(field.readBytes(in)));
        case DECIMAL, FIXED, BINARY -> Values.fromBytes(type, Bytes.wrap(field.readBytes(in)));
        case UNKNOWN, VARIANT, GEOMETRY, GEOGRAPHY, STRUCT, LIST, MAP -> readAsStored(field, in);
      };
    } catch (IllegalArgumentException | ArithmeticException | BufferUnderflowException e) {
      throw new MalformedAvroException("a partition value is not of type " + type, e);
    }
  }

  private static Object readAsStored(AvroField field, AvroInput in) {
    return switch (field.type()) {
      case BOOLEAN -> field.readBoolean(in);
      case INT -> field.readInt(in);
      case LONG -> field.readLong(in);
      case FLOAT -> field.readFloat(in);
      case DOUBLE -> field.readDouble(in);
      case STRING -> field.readString(in);
      default -> Bytes.wrap(field.readBytes(in));
    };
  }

  /**
   * The type of a value whose source column no schema remembers. Such values still tell partitions
   * apart, and so decide where deletes apply.
   */
  static Type typeOfStored(Object value) {
    if (value instanceof Number) {
      if (value instanceof Integer || value instanceof Long) {
        return value instanceof Long ? Type.LONG : Type.INT;
      }
      return value instanceof Double ? Type.DOUBLE : Type.FLOAT;
    }
    return value instanceof Boolean
        ? Type.BOOLEAN
        : value instanceof String ? Type.STRING : Type.BINARY;
  }

  static void write(Type type, Object value, AvroOutput out) {
    switch (type.kind()) {
      case BOOLEAN -> out.writeBoolean((Boolean) value);
      case FLOAT -> out.writeFloat((Float) value);
      case DOUBLE -> out.writeDouble((Double) value);
      case STRING -> out.writeString((String) value);
      case BINARY -> out.writeBytes(((Bytes) value).array());
      case UUID, FIXED -> out.writeFixed(Values.toBytes(type, value).array());
      case DECIMAL -> out.writeFixed(signExtended((BigDecimal) value, (Type.Decimal) type));
      default -> out.writeLong(((Number) value).longValue());
    }
  }

  private static byte[] signExtended(BigDecimal value, Type.Decimal type) {
    byte[] minimal = value.setScale(type.scale()).unscaledValue().toByteArray();
    byte[] fixed = new byte[type.fixedLength()];
    if (minimal.length > fixed.length) {
      throw ManifestErrors.partitionValueTooLarge(value, type);
    }
    int padding = fixed.length - minimal.length;
    Arrays.fill(fixed, 0, padding, (byte) (value.signum() < 0 ? -1 : 0));
    System.arraycopy(minimal, 0, fixed, padding, minimal.length);
    return fixed;
  }
}
