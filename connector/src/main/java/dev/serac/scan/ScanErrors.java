package dev.serac.scan;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.manifest.ManifestFile;

final class ScanErrors {
  private ScanErrors() {}

  static SeracException inTable(String table, SeracException cause) {
    String remedy =
        cause.code() == ErrorCode.FILE_NOT_FOUND
            ? " If its snapshot has just expired, run the statement again. Otherwise restore the"
                + " file from a backup, or roll the table back to a snapshot without it."
            : "";
    return new SeracException(
        cause.code(), "Cannot read the table " + table + ". " + cause.getMessage() + remedy, cause);
  }

  static SeracException encrypted(String location) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        location
            + " is encrypted, and Serac does not support encryption."
            + " Read this table with an engine that has its keys.");
  }

  static SeracException unknownSpec(ManifestFile manifest) {
    return new SeracException(
        ErrorCode.FILE_DAMAGED,
        "The manifest "
            + manifest.location()
            + " has the partition spec "
            + manifest.specId()
            + ", which the table's metadata lacks. Register an earlier metadata file that has it.");
  }

  static SeracException severalVectors(String dataFile, String first, String second) {
    return new SeracException(
        ErrorCode.FILE_DAMAGED,
        "The data file "
            + dataFile
            + " has more than one deletion vector, in "
            + first
            + " and "
            + second
            + ". Roll the table back to a snapshot before the second was added.");
  }

  static SeracException snapshotNotFound(String table, long snapshotId) {
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        "Cannot find snapshot "
            + snapshotId
            + " in "
            + table
            + ": it has expired or never existed."
            + " Choose a snapshot_id from the table's snapshots metadata table.");
  }

  static SeracException notAnAncestor(String table, long from, long to) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "The starting snapshot "
            + from
            + " is not a parent ancestor of the end snapshot "
            + to
            + " in "
            + table
            + ", or snapshots between them have expired."
            + " Choose both from one line of the table's history.");
  }

  static SeracException unknownOperation(String table, long snapshotId) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Snapshot "
            + snapshotId
            + " of "
            + table
            + " does not say whether it was an append."
            + " Start the incremental read after it.");
  }
}
