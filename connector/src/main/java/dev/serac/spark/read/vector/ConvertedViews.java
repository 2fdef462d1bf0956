package dev.serac.spark.read.vector;

import dev.serac.spark.compat.ShapesSince41;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.function.LongUnaryOperator;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Values that a file stores in one form and Spark expects in another, converted when asked for. */
public final class ConvertedViews {
  private ConvertedViews() {}

  /** Sixteen bytes as the text of a UUID. */
  public static ColumnVector uuids(ColumnVector bytes) {
    return new VectorView(DataTypes.StringType, bytes) {
      @Override
      public @Nullable UTF8String getUTF8String(int row) {
        if (isNullAt(row)) {
          return null;
        }
        ByteBuffer value = ByteBuffer.wrap(bytes.getBinary(row));
        return UTF8String.fromString(new UUID(value.getLong(0), value.getLong(8)).toString());
      }
    };
  }

  /** Big-endian unscaled values of any length as decimals. */
  public static ColumnVector decimals(DataType type, ColumnVector bytes) {
    return new VectorView(type, bytes) {
      @Override
      public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        if (isNullAt(row)) {
          return null;
        }
        BigDecimal value = new BigDecimal(new BigInteger(bytes.getBinary(row)), scale);
        return Decimal.apply(value, precision, scale);
      }
    };
  }

  /** Longs in another unit. */
  public static ColumnVector longs(DataType type, ColumnVector longs, LongUnaryOperator convert) {
    return new VectorView(type, longs) {
      @Override
      public long getLong(int row) {
        // What lies under a null is left over from another row, and might overflow.
        return isNullAt(row) ? 0 : convert.applyAsLong(longs.getLong(row));
      }
    };
  }

  /**
   * WKB as Spark's geometries or geographies, which also carry the id of their reference system.
   */
  public static ColumnVector shapes(DataType type, ColumnVector wkb) {
    if (type instanceof BinaryType) {
      return wkb;
    }
    return new VectorView(type, wkb) {
      @Override
      public byte @Nullable [] getBinary(int row) {
        if (isNullAt(row)) {
          return null;
        }
        return ShapesSince41.bytesOf(ShapesSince41.fromWkb(type, wkb.getBinary(row)));
      }
    };
  }
}
