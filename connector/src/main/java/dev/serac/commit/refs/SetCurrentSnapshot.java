package dev.serac.commit.refs;

import dev.serac.commit.MetadataChange;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import java.util.List;

/** Moves main to any snapshot of the table. */
public record SetCurrentSnapshot(long snapshotId) implements MetadataChange {
  @Override
  public List<Update> updatesTo(TableMetadata base) {
    return Refs.move(base, SnapshotRef.MAIN, Refs.snapshot(base, snapshotId).snapshotId());
  }
}
