package dev.serac.spark.write.files;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.PartitionField;

final class FileErrors {
  private FileErrors() {}

  static SeracException customLocationProvider(String key, String className) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "The table property "
            + key
            + " names "
            + className
            + ", which needs Apache Iceberg's classes. Unset it, and place"
            + " files with write.data.path or write.object-storage.enabled.");
  }

  static SeracException unknownTransform(String table, PartitionField field) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot write to "
            + table
            + ": its partition field "
            + field.name()
            + " uses the unknown transform "
            + field.transform()
            + ". Drop that partition field, or write with the engine that added it.");
  }

  static SeracException reservedColumn(String table, String column) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot change or rewrite rows of "
            + table
            + ": its column "
            + column
            + " has a name that is reserved for a metadata column. Rename the column.");
  }
}
