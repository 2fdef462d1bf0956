package dev.serac.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Comparator;
import java.util.UUID;

/**
 * Single values of primitive types: their order and their binary form.
 *
 * <p>A value is a {@code Boolean}, an {@code Integer} (int, date), a {@code Long} (long, time and
 * timestamps), a {@code Float}, {@code Double}, {@code BigDecimal}, {@code String} or {@code UUID},
 * or {@link Bytes} (everything else).
 */
public final class Values {
  private static final Comparator<UUID> UNSIGNED_UUIDS =
      Comparator.comparing(UUID::getMostSignificantBits, Long::compareUnsigned)
          .thenComparing(UUID::getLeastSignificantBits, Long::compareUnsigned);

  private Values() {}

  /** Spark's order of a type's values: NaN is above every number, and -0.0 equals 0.0. */
  public static Comparator<Object> order(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> (a, b) -> Boolean.compare((Boolean) a, (Boolean) b);
      case INT, DATE -> (a, b) -> Integer.compare((Integer) a, (Integer) b);
      case LONG, TIME, TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_NS, TIMESTAMPTZ_NS ->
          (a, b) -> Long.compare((Long) a, (Long) b);
      // Adding zero turns -0.0 into 0.0.
      case FLOAT -> (a, b) -> Float.compare((Float) a + 0f, (Float) b + 0f);
      case DOUBLE -> (a, b) -> Double.compare((Double) a + 0d, (Double) b + 0d);
      case DECIMAL -> (a, b) -> ((BigDecimal) a).compareTo((BigDecimal) b);
      case STRING -> (a, b) -> compareCodePoints((String) a, (String) b);
      case UUID -> (a, b) -> UNSIGNED_UUIDS.compare((UUID) a, (UUID) b);
      case FIXED, BINARY -> (a, b) -> ((Bytes) a).compareTo((Bytes) b);
      case UNKNOWN, VARIANT, GEOMETRY, GEOGRAPHY, STRUCT, LIST, MAP ->
          throw new IllegalArgumentException("Values of " + type + " have no order");
    };
  }

  /** Whether {@link #order} knows the type. */
  public static boolean hasOrder(Type type) {
    return switch (type.kind()) {
      case UNKNOWN, VARIANT, GEOMETRY, GEOGRAPHY, STRUCT, LIST, MAP -> false;
      default -> true;
    };
  }

  /** The binary single-value form, as bounds store it. */
  public static Bytes toBytes(Type type, Object value) {
    return Bytes.wrap(
        switch (type.kind()) {
          case BOOLEAN -> new byte[] {(byte) ((Boolean) value ? 1 : 0)};
          case INT, DATE -> littleEndian(4).putInt((Integer) value).array();
          case LONG, TIME, TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_NS, TIMESTAMPTZ_NS ->
              littleEndian(8).putLong((Long) value).array();
          case FLOAT -> littleEndian(4).putFloat((Float) value).array();
          case DOUBLE -> littleEndian(8).putDouble((Double) value).array();
          case DECIMAL -> ((BigDecimal) value).unscaledValue().toByteArray();
          case STRING -> ((String) value).getBytes(UTF_8);
          case UUID ->
              ByteBuffer.allocate(16)
                  .putLong(((UUID) value).getMostSignificantBits())
                  .putLong(((UUID) value).getLeastSignificantBits())
                  .array();
          case FIXED, BINARY, VARIANT, GEOMETRY, GEOGRAPHY -> ((Bytes) value).array();
          case UNKNOWN, STRUCT, LIST, MAP -> throw noSingleValue(type);
        });
  }

  /** The reverse of {@link #toBytes}, also for bytes written before the column was widened. */
  public static Object fromBytes(Type type, Bytes bytes) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes.array()).order(ByteOrder.LITTLE_ENDIAN);
    boolean narrow = bytes.length() == 4;
    return switch (type.kind()) {
      case BOOLEAN -> buffer.get() != 0;
      case INT, DATE -> buffer.getInt();
      case LONG, TIME -> narrow ? (long) buffer.getInt() : buffer.getLong();
      case TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_NS, TIMESTAMPTZ_NS ->
          narrow ? widen(type, buffer.getInt()) : buffer.getLong();
      case FLOAT -> buffer.getFloat();
      case DOUBLE -> narrow ? (double) buffer.getFloat() : buffer.getDouble();
      case DECIMAL -> new BigDecimal(new BigInteger(bytes.array()), ((Type.Decimal) type).scale());
      case STRING -> new String(bytes.array(), UTF_8);
      case UUID -> new UUID(buffer.order(ByteOrder.BIG_ENDIAN).getLong(), buffer.getLong());
      case FIXED, BINARY, VARIANT, GEOMETRY, GEOGRAPHY -> bytes;
      case UNKNOWN, STRUCT, LIST, MAP -> throw noSingleValue(type);
    };
  }

  /** A value that may stem from before its column was widened, as a value of the wider type. */
  public static Object widen(Type type, Object value) {
    if (value instanceof Integer narrow) {
      return switch (type.kind()) {
        case LONG -> (long) narrow;
        case TIMESTAMP -> Math.multiplyExact(86_400_000_000L, narrow);
        case TIMESTAMP_NS -> Math.multiplyExact(86_400_000_000_000L, narrow);
        default -> value;
      };
    }
    if (value instanceof Float narrow && type.kind() == Type.Kind.DOUBLE) {
      return (double) narrow;
    }
    return value;
  }

  /** The order of UTF-8 bytes, which differs from {@link String#compareTo} beyond U+FFFF. */
  private static int compareCodePoints(String a, String b) {
    int shared = Math.min(a.length(), b.length());
    for (int i = 0; i < shared; i++) {
      char left = a.charAt(i);
      char right = b.charAt(i);
      if (left != right) {
        int planes = Boolean.compare(Character.isSurrogate(left), Character.isSurrogate(right));
        return planes != 0 ? planes : left - right;
      }
    }
    return a.length() - b.length();
  }

  private static ByteBuffer littleEndian(int length) {
    return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static IllegalArgumentException noSingleValue(Type type) {
    return new IllegalArgumentException(type + " has no single-value form");
  }
}
