package dev.serac.spark.encode;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Type;

final class EncodeErrors {
  private EncodeErrors() {}

  static SeracException nullInRequired(String column) {
    return invalid(
        "Cannot write null into the required column %s. Give it a value, or allow null with ALTER COLUMN ... DROP NOT NULL."
            .formatted(column));
  }

  static SeracException wrongLength(String column, Type type, int length) {
    return invalid(
        "Cannot write %d bytes into column %s of type %s. Pad or cut the value to that length."
            .formatted(length, column, type));
  }

  static SeracException notAUuid(String column, SeracException cause) {
    return invalid("Cannot write column " + column + ": " + cause.getMessage());
  }

  static SeracException outOfRange(String column, Type type, Object value) {
    return invalid(
        "Cannot write %s into column %s: it is out of the range of %s. Filter or correct the value."
            .formatted(value, column, type));
  }

  private static SeracException invalid(String message) {
    return new SeracException(ErrorCode.INVALID_DATA, message);
  }
}
