package dev.serac.parquet.column;

import java.math.BigInteger;
import java.util.Arrays;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** How a column's values are stored and ordered. */
public enum Physical {
  BOOLEAN(1),
  INT32(4),
  INT64(8),
  FLOAT(4),
  DOUBLE(8),
  BINARY(0),
  FIXED(0),
  /** Fixed-length two's complement, big-endian. */
  FIXED_DECIMAL(0);

  private final int numberBytes;

  Physical(int numberBytes) {
    this.numberBytes = numberBytes;
  }

  public static Physical of(PrimitiveType type) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> BOOLEAN;
      case INT32 -> INT32;
      case INT64 -> INT64;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case BINARY -> BINARY;
      case INT96 -> FIXED;
      case FIXED_LEN_BYTE_ARRAY ->
          type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation
              ? FIXED_DECIMAL
              : FIXED;
    };
  }

  /** Whether a value fits a long: an integer, or the raw bits of a float, sign-extended. */
  public boolean isNumber() {
    return numberBytes > 0;
  }

  public boolean isFloatingPoint() {
    return this == FLOAT || this == DOUBLE;
  }

  /** The length of a number in statistics. */
  public int numberBytes() {
    return numberBytes;
  }

  /** A number as Parquet's statistics hold it. */
  public byte[] toBytes(long number) {
    byte[] bytes = new byte[Long.BYTES];
    Words.putLong(bytes, 0, number);
    return Arrays.copyOf(bytes, numberBytes);
  }

  public long toNumber(byte[] bytes) {
    return switch (numberBytes) {
      case Long.BYTES -> Words.longAt(bytes, 0);
      case Integer.BYTES -> Words.intAt(bytes, 0);
      default -> bytes[0];
    };
  }

  /** Compares two values of statistics. As in Iceberg's bounds, -0.0 comes before 0.0. */
  public int compare(byte[] left, byte[] right) {
    return switch (this) {
      case BOOLEAN, INT32, INT64 -> Long.compare(toNumber(left), toNumber(right));
      case FLOAT, DOUBLE -> Long.compare(ordered(toNumber(left)), ordered(toNumber(right)));
      case BINARY, FIXED -> Arrays.compareUnsigned(left, right);
      case FIXED_DECIMAL -> new BigInteger(left).compareTo(new BigInteger(right));
    };
  }

  public boolean isNaN(byte[] value) {
    return isFloatingPoint() && (toNumber(value) & magnitudeMask()) > infinity();
  }

  /** Whether this is a floating-point zero, of either sign. */
  public boolean isZero(byte[] value) {
    return isFloatingPoint() && (toNumber(value) & magnitudeMask()) == 0;
  }

  public byte[] negativeZero() {
    return toBytes(~magnitudeMask());
  }

  /** Turns a float's bits into a long that sorts as the float does, and back again. */
  long ordered(long bits) {
    return bits ^ ((bits >> 63) & magnitudeMask());
  }

  long magnitudeMask() {
    return this == FLOAT ? Integer.MAX_VALUE : Long.MAX_VALUE;
  }

  long infinity() {
    return this == FLOAT
        ? Float.floatToRawIntBits(Float.POSITIVE_INFINITY)
        : Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);
  }
}
