package dev.serac.spark.compat;

import dev.serac.format.Type;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.GeographyType;
import org.apache.spark.sql.types.GeometryType;
import org.apache.spark.sql.types.TimeType;

/** The types that came with Spark 4.1: times of day, and shapes (geometry and geography). */
public final class NewerTypes {
  private NewerTypes() {}

  /** Spark 4.0 cannot use a time. There a long only stands in the schema. */
  public static DataType time() {
    return SparkVersion.SINCE_4_1 ? Since41.time() : DataTypes.LongType;
  }

  public static boolean isTime(DataType type) {
    return SparkVersion.SINCE_4_1 && Since41.isTime(type);
  }

  /** Binary, in WKB, where Spark has no shapes or does not know the reference system. */
  public static DataType shape(Type type) {
    return SparkVersion.SINCE_4_1 ? Since41.shape(type) : DataTypes.BinaryType;
  }

  public static boolean isShape(DataType type) {
    return SparkVersion.SINCE_4_1 && Since41.isShape(type);
  }

  /** Empty for any other type, and for shapes that mix reference systems. */
  public static Optional<Type> fromShape(DataType type) {
    return SparkVersion.SINCE_4_1 ? Since41.fromShape(type) : Optional.empty();
  }

  private static final class Since41 {
    private static final int MICROSECOND_DIGITS = 6;

    static DataType time() {
      return new TimeType(MICROSECOND_DIGITS);
    }

    static boolean isTime(DataType type) {
      return type instanceof TimeType;
    }

    static DataType shape(Type type) {
      try {
        return type instanceof Type.Geography geography
            ? GeographyType.apply(geography.crs(), geography.algorithm())
            : GeometryType.apply(((Type.Geometry) type).crs());
      } catch (IllegalArgumentException unknownToSpark) {
        return DataTypes.BinaryType;
      }
    }

    static boolean isShape(DataType type) {
      return type instanceof GeometryType || type instanceof GeographyType;
    }

    static Optional<Type> fromShape(DataType type) {
      if (type instanceof GeometryType geometry && !geometry.isMixedSrid()) {
        return Optional.of(new Type.Geometry(geometry.crs()));
      }
      if (type instanceof GeographyType geography && !geography.isMixedSrid()) {
        return Optional.of(new Type.Geography(geography.crs(), Type.Geography.DEFAULT_ALGORITHM));
      }
      return Optional.empty();
    }
  }
}
