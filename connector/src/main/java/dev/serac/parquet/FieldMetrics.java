package dev.serac.parquet;

import dev.serac.format.Bytes;
import dev.serac.format.ColumnMetrics;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.format.properties.MetricsMode;
import dev.serac.parquet.column.Physical;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** What is known about a field of a file, cut down to what its metrics mode asks for. */
public final class FieldMetrics {
  private FieldMetrics() {}

  /** A field in a list or a map has only its size: filters cannot refer to it. */
  public static ColumnMetrics sizeOnly(long sizeBytes) {
    return new ColumnMetrics(sizeBytes, null, null, null, null, null);
  }

  /** Bounds that are exact and in the form of {@link Values#toBytes} are truncated or dropped. */
  public static ColumnMetrics under(MetricsMode mode, Type type, ColumnMetrics exact) {
    Bytes lower = mode.hasBounds() && Values.hasOrder(type) ? exact.lowerBound() : null;
    Bytes upper = mode.hasBounds() && Values.hasOrder(type) ? exact.upperBound() : null;
    if (type.kind() == Type.Kind.STRING || type.kind() == Type.Kind.BINARY) {
      Truncation truncation = type.kind() == Type.Kind.STRING ? Truncation.TEXT : Truncation.BINARY;
      lower = lower == null ? null : wrap(truncation.lower(lower.array(), mode.boundLength()));
      upper = upper == null ? null : wrap(truncation.upper(upper.array(), mode.boundLength()));
    }
    return new ColumnMetrics(
        exact.sizeBytes(), exact.valueCount(), exact.nullCount(), exact.nanCount(), lower, upper);
  }

  /** A value of Parquet's statistics in the form of a manifest's bounds. Only decimals differ. */
  public static @Nullable Bytes bound(Type type, Physical physical, byte @Nullable [] value) {
    if (value == null || type.kind() != Type.Kind.DECIMAL) {
      return wrap(value);
    }
    BigInteger unscaled =
        physical.isNumber() ? BigInteger.valueOf(physical.toNumber(value)) : new BigInteger(value);
    return Bytes.wrap(unscaled.toByteArray());
  }

  private static @Nullable Bytes wrap(byte @Nullable [] value) {
    return value == null ? null : Bytes.wrap(value);
  }
}
