package dev.serac.procedures.imports;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.spark.session.OpenTable;
import java.util.Collection;
import java.util.Map;

final class ImportErrors {
  private ImportErrors() {}

  static SeracException sourceNotFound(String name, Throwable cause) {
    return new SeracException(
        ErrorCode.TABLE_NOT_FOUND,
        ("Cannot import %s: the session catalog has no such table of plain files. Name a Parquet,"
                + " ORC or Avro table of spark_catalog.")
            .formatted(name),
        cause);
  }

  static SeracException alreadyIceberg(Object source) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot import %s, which is already an Iceberg table. Use it as it is.".formatted(source));
  }

  static SeracException unsupportedFormat(Object source, String format) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("Cannot import %s, whose format is %s. Only Parquet, ORC and Avro files can be adopted:"
                + " copy its rows with CREATE TABLE ... AS SELECT.")
            .formatted(source, format));
  }

  static SeracException managedByOtherFormat(String folder, String marker) {
    return new SeracException(
        ErrorCode.UNSAFE,
        ("Cannot import %s: it has %s, so some of its files may hold deleted or uncommitted rows."
                + " Read it with its own format, and INSERT the rows.")
            .formatted(folder, marker));
  }

  static SeracException nothingFound(Object source, Map<String, String> filter) {
    return invalid(
        filter.isEmpty()
            ? "Cannot find any files in %s. Check the path.".formatted(source)
            : "Cannot find any matching partitions of %s for the filter %s. Check its values."
                .formatted(source, filter));
  }

  static SeracException filterOnOtherColumn(String column, Collection<String> partitionColumns) {
    return invalid(
        "Cannot use a partition filter on %s: the source's partition columns are %s."
            .formatted(column, partitionColumns));
  }

  static SeracException noMatchingSpec(OpenTable table, String file, Collection<String> columns) {
    return invalid(
        ("Cannot find a partition spec in %s that matches the partition columns %s of %s. Adopted"
                + " files need identity partitions on exactly those columns; else INSERT the rows.")
            .formatted(table, columns, file));
  }

  static SeracException badPartitionValue(String column, String text, Object type) {
    return invalid(
        "Cannot read '%s' as a value of the partition column %s, of type %s. Rename its folder."
            .formatted(text, column, type));
  }

  static SeracException duplicates(OpenTable table, int count, String example) {
    return invalid(
        ("Cannot complete import because %d data files to be imported already exist within the"
                + " target table %s, such as %s. Their rows would show twice: leave them out with"
                + " partition_filter, or set check_duplicate_files => false.")
            .formatted(count, table, example));
  }

  static SeracException misfit(String file, String problem) {
    return new SeracException(
        ErrorCode.INVALID_DATA,
        "Cannot import %s: %s. Read the file with Spark, and INSERT its rows."
            .formatted(file, problem));
  }

  static SeracException unreadable(String file, Object format, Exception cause) {
    return new SeracException(
        ErrorCode.FILE_DAMAGED,
        "Cannot import %s, which is not a readable %s file (%s). Move it out of the source."
            .formatted(file, format, cause.getMessage()),
        cause);
  }

  static SeracException overlap(String location, String source) {
    return invalid(
        ("Cannot put the snapshot table at %s, which overlaps with the source table's location %s."
                + " Choose another location.")
            .formatted(location, source));
  }

  static SeracException needsSessionCatalog(String name) {
    return invalid(
        ("Cannot migrate %s: its catalog cannot hold Iceberg tables. Set"
                + " spark.sql.catalog.spark_catalog=dev.serac.spark.SeracSessionCatalog, or use"
                + " system.snapshot.")
            .formatted(name));
  }

  static SeracException bucketed(Object name) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("Cannot migrate the bucketed table %s: its bucketing would be lost. Copy its rows with"
                + " CREATE TABLE ... AS SELECT.")
            .formatted(name));
  }

  static SeracException backupExists(Object name) {
    return new SeracException(
        ErrorCode.TABLE_ALREADY_EXISTS,
        "Cannot keep a backup as %s, which already exists. Pass another backup_table_name."
            .formatted(name));
  }

  static SeracException changedMeanwhile(OpenTable table) {
    return new SeracException(
        ErrorCode.COMMIT_CONFLICT,
        "The columns of %s changed while the files were being checked. Run the import again."
            .formatted(table));
  }

  private static SeracException invalid(String message) {
    return new SeracException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
