package dev.serac.commit.refs;

import dev.serac.commit.MetadataChange;
import dev.serac.format.Snapshot;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import java.util.List;

/** Moves main back to its newest ancestor that was made before this time. */
public record RollbackToTime(long timestampMillis) implements MetadataChange {
  @Override
  public List<Update> updatesTo(TableMetadata base) {
    List<Snapshot> line =
        base.currentSnapshot().map(head -> base.ancestry(head.snapshotId())).orElse(List.of());
    Snapshot target =
        line.stream()
            .filter(snapshot -> snapshot.timestampMillis() < timestampMillis)
            .findFirst()
            .orElseThrow(() -> RefErrors.nothingBefore(timestampMillis, line));
    return Refs.move(base, SnapshotRef.MAIN, target.snapshotId());
  }
}
