package dev.serac.scan.changes;

import com.google.common.collect.Lists;
import dev.serac.catalog.Table;
import dev.serac.format.Operation;
import dev.serac.format.Snapshot;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The commits that a read of the change feed covers: after its start, up to and with its end. */
public record ChangeRange(
    @Nullable Long startSnapshotId,
    @Nullable Long startMillis,
    @Nullable Long endSnapshotId,
    @Nullable Long endMillis) {

  public ChangeRange {
    if (startSnapshotId != null && startMillis != null) {
      throw ChangeErrors.bothIdAndTime("start");
    }
    if (endSnapshotId != null && endMillis != null) {
      throw ChangeErrors.bothIdAndTime("end");
    }
    if (startMillis != null && endMillis != null && startMillis > endMillis) {
      throw ChangeErrors.startAfterEnd(startMillis, endMillis);
    }
  }

  /** Oldest first, without compactions. The index of a snapshot is its ordinal. */
  public List<Snapshot> snapshots(Table table, Optional<Snapshot> head) {
    List<Snapshot> line =
        end(table, head).map(end -> table.metadata().ancestry(end.snapshotId())).orElse(List.of());
    return Lists.reverse(afterStart(table, line)).stream()
        .filter(snapshot -> endMillis == null || snapshot.timestampMillis() <= endMillis)
        .filter(snapshot -> snapshot.operation() != Operation.REPLACE)
        .toList();
  }

  private Optional<Snapshot> end(Table table, Optional<Snapshot> head) {
    Long id = endSnapshotId;
    if (id == null) {
      return head;
    }
    return Optional.of(
        table.metadata().snapshot(id).orElseThrow(() -> ChangeErrors.endNotFound(table, id)));
  }

  /** The line is newest first. */
  private List<Snapshot> afterStart(Table table, List<Snapshot> line) {
    for (int i = 0; i < line.size(); i++) {
      Snapshot snapshot = line.get(i);
      if (Objects.equals(startSnapshotId, snapshot.snapshotId())
          || (startMillis != null && snapshot.timestampMillis() <= startMillis)) {
        return line.subList(0, i);
      }
    }
    Snapshot oldest = line.isEmpty() ? null : line.get(line.size() - 1);
    if (startSnapshotId != null) {
      if (oldest == null || !startSnapshotId.equals(oldest.parentId())) {
        throw ChangeErrors.startNotAnAncestor(table, startSnapshotId);
      }
      return line;
    }
    // The feed reaches as far back as the changes can still be read.
    boolean unreadable = oldest != null && new CommitChanges(table).hasLostItsPast(oldest);
    return unreadable ? line.subList(0, line.size() - 1) : line;
  }
}
