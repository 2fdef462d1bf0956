package dev.serac.commit.refs;

import dev.serac.commit.MetadataChange;
import dev.serac.format.Snapshot;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Creates or replaces a tag.
 *
 * @param snapshotId null for the head of main
 */
public record SetTag(
    String name, @Nullable Long snapshotId, RefMode mode, @Nullable Long maxRefAgeMs)
    implements MetadataChange {
  @Override
  public List<Update> updatesTo(TableMetadata base) {
    if (!mode.proceeds(base, name, SnapshotRef.Kind.TAG)) {
      return List.of();
    }
    Snapshot target =
        snapshotId == null
            ? base.currentSnapshot().orElseThrow(() -> RefErrors.mainIsEmpty(name))
            : Refs.snapshot(base, snapshotId);
    return Refs.set(
        base, name, SnapshotRef.tag(target.snapshotId()), new Retention(maxRefAgeMs, null, null));
  }
}
