package dev.serac.procedures.orphans;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.spark.session.OpenTable;
import java.time.Instant;

final class OrphanErrors {
  private OrphanErrors() {}

  static SeracException tooYoung(Instant olderThan) {
    return new SeracException(
        ErrorCode.UNSAFE,
        "Cannot remove orphan files with an interval less than 24 hours: older_than is "
            + olderThan
            + ", and a write that is still running has files that young. Choose an earlier time.");
  }

  static SeracException holdsMore(OpenTable table, String folder, String what) {
    return new SeracException(
        ErrorCode.UNSAFE,
        "Cannot remove orphan files of "
            + table
            + " in "
            + folder
            + ", which holds "
            + what
            + " and so may hold files of others. Give a location inside the table's own folder.");
  }

  static SeracException prefixMismatch(String listed, String knownPrefix) {
    return new SeracException(
        ErrorCode.UNSAFE,
        "Unable to determine whether "
            + listed
            + " is an orphan: the table refers to the same path"
            + " with a conflicting scheme or authority, "
            + knownPrefix
            + ". Nothing was deleted."
            + " Name the equal ones in equal_schemes or equal_authorities, or set"
            + " prefix_mismatch_mode to IGNORE or DELETE.");
  }

  static SeracException tableReplaced(OpenTable table) {
    return new SeracException(
        ErrorCode.UNSAFE,
        "Cannot remove orphan files of "
            + table
            + ": another table has just taken its name."
            + " Nothing was deleted. Run the statement again.");
  }
}
