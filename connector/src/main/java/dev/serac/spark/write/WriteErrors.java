package dev.serac.spark.write;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;

final class WriteErrors {
  private WriteErrors() {}

  static SeracException wapIdAndBranch(String id, String branch) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot set both WAP ID and branch, but spark.wap.id is "
            + id
            + " and spark.wap.branch is "
            + branch
            + ". RESET one of them.");
  }

  static SeracException halfAJobVersion(String appIdKey, String versionKey) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Only one of " + appIdKey + " and " + versionKey + " is set. Set both, or neither.");
  }

  static SeracException mistypedOption(String typed, String meant) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Unknown write option '" + typed + "'. Did you mean '" + meant + "'? Nothing was written.");
  }

  static SeracException unknownSpec(String table, int specId) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "The option output-spec-id is "
            + specId
            + ", but "
            + table
            + " has no such partition spec. Leave the option out to use the current one.");
  }

  static SeracException unknownSnapshot(String table, long snapshotId) {
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        "The option validate-from-snapshot-id is "
            + snapshotId
            + ", which is not a snapshot of "
            + table
            + ": it has expired or never existed. Choose one from the table's snapshots metadata"
            + " table.");
  }

  static SeracException optionCannotApply(String option, String call, String remedy) {
    return new SeracException(
        ErrorCode.UNSAFE,
        "Cannot honour the option "
            + option
            + " in "
            + call
            + ", so nothing was written. "
            + remedy);
  }

  static SeracException unusableOverwriteFilter(String table, Object filter) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot overwrite the rows of "
            + table
            + " where "
            + filter
            + ". The condition may only compare columns with constants, joined by AND, OR and NOT"
            + " to a depth of 100. Rewrite it as ranges of columns, or use MERGE with WHEN NOT"
            + " MATCHED BY SOURCE.");
  }

  static SeracException conditionWithSubquery(String condition) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot use the condition "
            + condition
            + ": it may read only the table's own columns. Run the subquery first, and put its"
            + " values into the condition.");
  }

  static SeracException extraColumn(String table, String column) {
    return new SeracException(
        ErrorCode.COLUMN_NOT_FOUND,
        "Cannot write the field "
            + column
            + ": it is not found in "
            + table
            + ". Add it to the table, or set the write option mergeSchema to true.");
  }

  static SeracException missingColumn(String table, String column) {
    return new SeracException(
        ErrorCode.INVALID_DATA,
        "Cannot write to "
            + table
            + ": "
            + column
            + " is required, but is missing from the rows. Add it to the query.");
  }

  static SeracException repeatedColumn(String table, String column) {
    return new SeracException(
        ErrorCode.INVALID_DATA,
        "Cannot write to "
            + table
            + ": the rows have "
            + column
            + " more than once. Rename or drop one of them.");
  }

  static SeracException incompatibleColumn(
      String table, String column, String given, String wanted) {
    return new SeracException(
        ErrorCode.INVALID_DATA,
        "Cannot write incompatible data to "
            + table
            + ": "
            + column
            + " is "
            + wanted
            + ", but the rows have "
            + given
            + ". Cast it in the query.");
  }
}
