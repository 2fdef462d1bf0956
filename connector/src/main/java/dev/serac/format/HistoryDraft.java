package dev.serac.format;

import dev.serac.format.TableMetadata.SnapshotLogEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The snapshots and references of a {@link MetadataDraft}. */
final class HistoryDraft {
  final Map<Long, Snapshot> snapshots;
  final Map<String, SnapshotRef> refs;
  long lastSequenceNumber;
  long nextRowId;

  private final TableMetadata base;
  private final List<Snapshot> added = new ArrayList<>();
  private boolean anyRemoved;

  HistoryDraft(TableMetadata base) {
    this.base = base;
    snapshots = new LinkedHashMap<>(base.snapshots());
    refs = new LinkedHashMap<>(base.refs());
    lastSequenceNumber = base.lastSequenceNumber();
    nextRowId = base.nextRowId();
  }

  void add(Snapshot snapshot, int formatVersion) {
    if (snapshots.containsKey(snapshot.snapshotId())) {
      throw FormatErrors.staleSnapshot(snapshot, "id");
    }
    if (formatVersion >= 2) {
      if (snapshot.sequenceNumber() <= lastSequenceNumber) {
        throw FormatErrors.staleSnapshot(snapshot, "sequence number");
      }
      lastSequenceNumber = snapshot.sequenceNumber();
    }
    if (formatVersion >= 3) {
      if (snapshot.firstRowId() == null || snapshot.addedRows() == null) {
        throw new IllegalArgumentException("Format 3 needs the row ids of " + snapshot);
      }
      if (snapshot.firstRowId() < nextRowId) {
        throw FormatErrors.staleSnapshot(snapshot, "first row id");
      }
      nextRowId = snapshot.firstRowId() + snapshot.addedRows();
    }
    snapshots.put(snapshot.snapshotId(), snapshot);
    added.add(snapshot);
  }

  void setRef(String name, SnapshotRef ref) {
    if (!snapshots.containsKey(ref.snapshotId())) {
      throw FormatErrors.refToMissingSnapshot(name, ref.snapshotId());
    }
    if (name.equals(SnapshotRef.MAIN) && ref.isTag()) {
      throw FormatErrors.mainAsTag();
    }
    refs.put(name, ref);
  }

  void remove(List<Long> snapshotIds) {
    snapshotIds.forEach(snapshots::remove);
    refs.values().removeIf(ref -> !snapshots.containsKey(ref.snapshotId()));
    anyRemoved = true;
  }

  /** A commit that adds a snapshot happens at that snapshot's time, so time travel finds it. */
  long commitMillis(long nowMillis) {
    return added.stream().mapToLong(Snapshot::timestampMillis).max().orElse(nowMillis);
  }

  /** Only where main ends up is logged: no reader ever saw the steps within one commit. */
  List<SnapshotLogEntry> log(long commitMillis) {
    List<SnapshotLogEntry> log = new ArrayList<>(base.snapshotLog());
    if (anyRemoved) {
      // With a gap in the log, a time within the gap would be answered by too old a snapshot.
      int kept = log.size();
      while (kept > 0 && snapshots.containsKey(log.get(kept - 1).snapshotId())) {
        kept--;
      }
      log.subList(0, kept).clear();
    }
    SnapshotRef main = refs.get(SnapshotRef.MAIN);
    if (main != null
        && base.currentSnapshot().filter(old -> old.snapshotId() == main.snapshotId()).isEmpty()) {
      long millis =
          added.stream()
              .filter(snapshot -> snapshot.snapshotId() == main.snapshotId())
              .mapToLong(Snapshot::timestampMillis)
              .findFirst()
              .orElse(commitMillis);
      // Readers refuse a log that goes back in time, as it would after a writer with a fast clock.
      long earliest = log.isEmpty() ? millis : log.get(log.size() - 1).timestampMillis();
      log.add(new SnapshotLogEntry(Math.max(millis, earliest), main.snapshotId()));
    }
    return Collections.unmodifiableList(log);
  }
}
