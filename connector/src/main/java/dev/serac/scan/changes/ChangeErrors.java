package dev.serac.scan.changes;

import dev.serac.catalog.Table;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Operation;
import dev.serac.format.Snapshot;

/** Why changes cannot be read, or a stream cannot go on. */
public final class ChangeErrors {
  private static final String RESTART =
      "Start the stream with a new checkpointLocation: it then reads every row of the table, or"
          + " only the later ones with the option stream-from-timestamp or start-snapshot-id.";

  private ChangeErrors() {}

  public static SeracException historyRewritten(Table table, long snapshotId) {
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        ("Cannot continue the stream from %s: the table was rolled back or replaced. The stream"
                + " has read snapshot %d, which is no longer an ancestor of the current snapshot. %s")
            .formatted(table, snapshotId, RESTART));
  }

  static SeracException expiredBeforeRead(Table table, long snapshotId) {
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        ("Cannot continue the stream from %s at snapshot %d: snapshots that it may not have read"
                + " have expired, so it could miss rows. Keep snapshots for longer than the stream"
                + " pauses. %s")
            .formatted(table, snapshotId, RESTART));
  }

  static SeracException unknownBeginning(Table table) {
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        ("Cannot repeat the unfinished first batch of the stream from %s: Apache Iceberg began it,"
                + " and the snapshot that it began at may have expired. %s")
            .formatted(table, RESTART));
  }

  static SeracException notAnAppend(Table table, Snapshot snapshot) {
    Operation kind =
        snapshot.operation() == Operation.DELETE ? Operation.DELETE : Operation.OVERWRITE;
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("Cannot process %s snapshot: %d of %s, because a stream of rows shows only appends. To"
                + " ignore %ss, set streaming-skip-%s-snapshots=true. To see them, stream from"
                + " %s.changes.")
            .formatted(kind, snapshot.snapshotId(), table, kind, kind, table));
  }

  static SeracException removedFilesExpired(Table table, Snapshot snapshot) {
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        ("Cannot read the changes of snapshot %d of %s: its parent %d has expired, and the files"
                + " that it removed went with it. Start after it, with start-snapshot-id=%d (and,"
                + " for a stream, a new checkpointLocation).")
            .formatted(snapshot.snapshotId(), table, snapshot.parentId(), snapshot.snapshotId()));
  }

  static SeracException startNotAnAncestor(Table table, long snapshotId) {
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        ("Starting snapshot (exclusive) %d is not a parent ancestor of the end snapshot: it has"
                + " expired, was rolled back, or is not in this table. Choose start-snapshot-id from"
                + " the ancestors in %s.history.")
            .formatted(snapshotId, table));
  }

  static SeracException endNotFound(Table table, long snapshotId) {
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        ("Cannot find the end snapshot: %d has expired or never existed. Choose end-snapshot-id"
                + " from %s.snapshots.")
            .formatted(snapshotId, table));
  }

  static SeracException bothIdAndTime(String side) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot set both %s-snapshot-id and %s-timestamp. Keep one of them.".formatted(side, side));
  }

  static SeracException startAfterEnd(long startMillis, long endMillis) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot set start-timestamp to be greater than end-timestamp: %d is after %d. Swap them."
            .formatted(startMillis, endMillis));
  }
}
