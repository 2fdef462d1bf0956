package dev.serac.spark.convert;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Type;
import org.apache.spark.sql.types.DataType;

final class ConvertErrors {
  private ConvertErrors() {}

  static SeracException unsupportedType(String column, DataType type) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot store column %s: Iceberg has no type for %s. Cast it to a supported type."
            .formatted(column, type.catalogString()));
  }

  static SeracException collation(String column, DataType type) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("Cannot store column %s as %s: an Iceberg table cannot keep a collation. Use a plain"
                + " STRING, and apply COLLATE in the queries that need it.")
            .formatted(column, type.sql()));
  }

  static SeracException unreadableColumn(String column, Type type) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot use column %s: Spark does not support its type %s. Select the other columns by name."
            .formatted(column, type));
  }

  static SeracException notAUuid(String text) {
    return new SeracException(
        ErrorCode.INVALID_DATA,
        "'%s' is not a valid UUID. Write it as 32 hex digits in groups of 8-4-4-4-12."
            .formatted(text));
  }

  static SeracException wrongLength(Type type, int length) {
    return new SeracException(
        ErrorCode.INVALID_DATA,
        "A value of %d bytes does not fit the type %s. Give it exactly that length."
            .formatted(length, type));
  }

  static SeracException unknownTransform(String name) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("The transform %s is not supported. Use a column, year(c), month(c), day(c), hour(c),"
                + " bucket(N, c) or truncate(W, c); to sort rows, use ALTER TABLE ... WRITE"
                + " ORDERED BY.")
            .formatted(name));
  }

  static SeracException wrongArguments(String name, String expected) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Invalid arguments for the transform %s. Give it %s.".formatted(name, expected));
  }

  static SeracException defaultNotConstant(String column, String sql) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("Cannot use %s as the default value of column %s: an Iceberg default is one fixed value."
                + " Use a constant, or give the value in each INSERT.")
            .formatted(sql, column));
  }
}
