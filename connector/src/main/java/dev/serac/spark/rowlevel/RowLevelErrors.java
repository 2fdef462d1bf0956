package dev.serac.spark.rowlevel;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;

public final class RowLevelErrors {
  private RowLevelErrors() {}

  static SeracException metadataColumnsInRows(String table) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot use the metadata columns of "
            + table
            + " in this statement. Set"
            + " spark.sql.extensions=dev.serac.spark.SeracExtensions, or select the rows' keys in a subquery.");
  }

  static SeracException masksNeedFormat2(String table, String property) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot write delete files to "
            + table
            + ": deletes are supported in format V2 and above, and the table has format 1. Set '"
            + property
            + "' to 'copy-on-write', or 'format-version' to '2'.");
  }

  static SeracException tableChanged(String table) {
    return new SeracException(
        ErrorCode.COMMIT_CONFLICT,
        "Another commit changed the columns, format version or row-level mode of "
            + table
            + " during this statement. Nothing was committed. Run the statement again.");
  }

  static SeracException fileListedTwice(String file) {
    return new SeracException(
        ErrorCode.UNSAFE,
        "Cannot change rows: the table lists "
            + file
            + " twice, so they cannot be told from their twins. Roll back to a snapshot before it was added again, or overwrite the table with its own rows.");
  }

  static IllegalStateException outOfOrder(String file) {
    return new IllegalStateException(
        "The changes to " + file + " did not reach one task in order. Nothing was committed.");
  }

  public static SeracException noSchemaEvolution(String table) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "MERGE WITH SCHEMA EVOLUTION needs Spark 4.1 or later. Add the new columns to %s with ALTER TABLE, and leave the clause out."
            .formatted(table));
  }
}
