package dev.serac.format;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;

final class FormatErrors {
  private FormatErrors() {}

  static SeracException staleSnapshot(Snapshot snapshot, String what) {
    return new SeracException(
        ErrorCode.COMMIT_REJECTED,
        "Cannot add snapshot %d: another commit has taken its %s. Run the statement again."
            .formatted(snapshot.snapshotId(), what));
  }

  static SeracException refToMissingSnapshot(String name, long snapshotId) {
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        "Cannot set %s to unknown snapshot %d. Choose a snapshot_id from the snapshots table."
            .formatted(name, snapshotId));
  }

  static SeracException mainAsTag() {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT, "Cannot make main a tag: it is a branch. Choose another name.");
  }

  static SeracException downgrade(int from, int to) {
    return new SeracException(
        ErrorCode.INVALID_CHANGE,
        "Cannot downgrade v%d table to v%d. Copy its rows into a new table with that format-version."
            .formatted(from, to));
  }

  static SeracException upgradeTooFar(int version) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot upgrade to the unsupported format version %d. Set format-version to at most %d."
            .formatted(version, TableMetadata.NEWEST_FORMAT_VERSION));
  }

  static SeracException noLocation() {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "A table's location cannot be empty or the root. Name a folder.");
  }

  static SeracException nestedTooDeeply(String column) {
    return new SeracException(
        ErrorCode.LIMIT_EXCEEDED,
        "Column %s is nested deeper than the limit of %d levels. Flatten it, or store a variant."
            .formatted(column, Schema.MAX_DEPTH));
  }

  static SeracException typeNeedsUpgrade(String column, Type type, int formatVersion) {
    return new SeracException(
        ErrorCode.INVALID_CHANGE,
        ("Invalid type for column %s: %s is not supported until v%d, and the table has format"
                + " version %d. Set the table property 'format-version' = '%3$d'.")
            .formatted(column, type, type.firstFormatVersion(), formatVersion));
  }
}
