package dev.serac.spark.functions;

import java.util.List;
import java.util.Set;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;

/** Checks of argument types. Spark words an {@link UnsupportedOperationException} for the user. */
final class Arguments {
  static final Set<DataType> SMALL_INTEGERS =
      Set.of(DataTypes.ByteType, DataTypes.ShortType, DataTypes.IntegerType);
  static final Set<DataType> TIMESTAMPS =
      Set.of(DataTypes.TimestampType, DataTypes.TimestampNTZType);

  private Arguments() {}

  static void require(boolean condition, String expectation) {
    if (!condition) {
      throw new UnsupportedOperationException("Expected " + expectation);
    }
  }

  /** The type of the value in {@code (size, value)}. */
  static DataType sizedValue(List<DataType> types, String size) {
    require(types.size() == 2, "two arguments: the " + size + " and a column");
    require(SMALL_INTEGERS.contains(types.get(0)), "the " + size + " to be an int");
    return types.get(1);
  }

  static boolean isTruncatable(DataType type) {
    return SMALL_INTEGERS.contains(type)
        || type.equals(DataTypes.LongType)
        || type.equals(DataTypes.BinaryType)
        || type instanceof DecimalType
        || type instanceof StringType;
  }
}
