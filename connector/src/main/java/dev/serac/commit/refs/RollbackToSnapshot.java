package dev.serac.commit.refs;

import dev.serac.commit.MetadataChange;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import java.util.List;

/** Moves main back to one of its ancestors. */
public record RollbackToSnapshot(long snapshotId) implements MetadataChange {
  @Override
  public List<Update> updatesTo(TableMetadata base) {
    long target = Refs.snapshot(base, snapshotId).snapshotId();
    if (base.currentSnapshot()
        .filter(head -> Refs.descendsFrom(base, head.snapshotId(), target))
        .isEmpty()) {
      throw RefErrors.notAnAncestor(target);
    }
    return Refs.move(base, SnapshotRef.MAIN, target);
  }
}
