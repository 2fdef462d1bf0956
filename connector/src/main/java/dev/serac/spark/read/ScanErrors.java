package dev.serac.spark.read;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;

/** Reads that cannot be planned as they were asked for. */
final class ScanErrors {
  private ScanErrors() {}

  static SeracException onlyForChanges(String option) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot set "
            + option
            + " for an incremental or batch scan: it is only valid for changelog"
            + " scans. Use "
            + AppendRange.START
            + " and "
            + AppendRange.END
            + ", or read the table's changes table.");
  }

  static SeracException endWithoutStart() {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot set only "
            + AppendRange.END
            + " for an incremental scan. Set "
            + AppendRange.START
            + " too, or use snapshot-id to read the table as it was.");
  }

  static SeracException rangeWithTimeTravel() {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot set "
            + AppendRange.START
            + " for an incremental scan together with time travel to a"
            + " snapshot, tag or timestamp. Use "
            + AppendRange.END
            + " to say where the range ends.");
  }

  static SeracException rangeWithoutSnapshots(String table, long snapshotId) {
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        "Cannot find the starting snapshot "
            + snapshotId
            + ": table "
            + table
            + " has no snapshots yet. Read it without "
            + AppendRange.START
            + ".");
  }

  static SeracException columnNotFound(String table, String column) {
    return new SeracException(
        ErrorCode.COLUMN_NOT_FOUND,
        "Cannot find column "
            + column
            + " in table "
            + table
            + ": it was dropped or renamed after the query was made. Make the query again.");
  }
}
