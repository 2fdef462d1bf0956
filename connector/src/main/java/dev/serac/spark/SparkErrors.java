package dev.serac.spark;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;

final class SparkErrors {
  private SparkErrors() {}

  static SeracException notASeracTable(String name) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        ("Cannot run this on %s, which is not an Iceberg table in a Serac catalog. Name the table"
                + " itself, with its catalog.")
            .formatted(name));
  }

  static SeracException replaceByOtherKind(Object name) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        ("Cannot replace %s with a table of another kind. Drop it first, or turn a plain table"
                + " into an Iceberg table with CALL system.migrate.")
            .formatted(name));
  }

  static SeracException missingTableName() {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot open a table without its name or path. Pass one to load() or save(), such as catalog.db.table.");
  }

  static SeracException unknownProvider(String provider) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("Unsupported format in USING: %s. This catalog holds Iceberg tables: use iceberg, or"
                + " parquet, orc or avro to choose the format of the data files too.")
            .formatted(provider));
  }

  static SeracException collation(String collation) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("Cannot set the default collation %s: an Iceberg table cannot keep a collation. Apply"
                + " COLLATE in the queries that need it.")
            .formatted(collation));
  }

  static SeracException relativeLocation(String location) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot use the relative location '%s' in a catalog without a warehouse. Give it in full."
            .formatted(location));
  }

  static SeracException reservedProperty(String key, String remedy) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot specify '%s' because it is a reserved table property. %s".formatted(key, remedy));
  }

  static SeracException unsupportedChange(Object change) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("Cannot apply the change %s, which an Iceberg table cannot keep. To cluster its rows, use"
                + " ALTER TABLE ... WRITE ORDERED BY.")
            .formatted(change.getClass().getSimpleName()));
  }

  static SeracException alterOfVersion(Object name) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        ("Cannot alter %s: schema and properties belong to the whole table, not to a branch, a tag"
                + " or a metadata table. Alter the table itself.")
            .formatted(name));
  }

  static SeracException versionTwice(Object name) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot time travel in %s, whose name already chooses a version. Use only one of the two."
            .formatted(name));
  }

  static SeracException columnChangedSincePlanning(String table, String column) {
    return new SeracException(
        ErrorCode.COLUMN_NOT_FOUND,
        "Column %s of %s has changed since this DataFrame was made. Make the DataFrame again."
            .formatted(column, table));
  }
}
