package dev.serac.spark.functions;

import java.util.List;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * {@code iceberg_version()}. Jobs use it to learn which SQL they may send, so it names the release
 * of Apache Iceberg whose Spark manual Serac follows.
 */
public record VersionFunction() implements ScalarFunction<UTF8String> {
  private static final UTF8String FOLLOWED_RELEASE = UTF8String.fromString("1.12.0");

  static VersionFunction bind(List<DataType> types) {
    Arguments.require(types.isEmpty(), "no arguments");
    return new VersionFunction();
  }

  public static UTF8String invoke() {
    return FOLLOWED_RELEASE;
  }

  @Override
  public String name() {
    return "iceberg_version";
  }

  @Override
  public String canonicalName() {
    return "iceberg.iceberg_version";
  }

  @Override
  public DataType[] inputTypes() {
    return new DataType[0];
  }

  @Override
  public DataType resultType() {
    return DataTypes.StringType;
  }

  @Override
  public boolean isResultNullable() {
    return false;
  }
}
