package dev.serac.commit.refs;

import dev.serac.format.SnapshotRef;
import org.jspecify.annotations.Nullable;

/** How long to keep a reference and its snapshots. Null leaves a setting as it is. */
public record Retention(
    @Nullable Long maxRefAgeMs,
    @Nullable Integer minSnapshotsToKeep,
    @Nullable Long maxSnapshotAgeMs) {
  public static final Retention NONE = new Retention(null, null, null);

  public Retention {
    requirePositive("The time to retain a reference", maxRefAgeMs);
    requirePositive("The number of snapshots to keep", minSnapshotsToKeep);
    requirePositive("The age of snapshots to keep", maxSnapshotAgeMs);
  }

  SnapshotRef appliedTo(SnapshotRef ref) {
    return new SnapshotRef(
        ref.snapshotId(),
        ref.kind(),
        minSnapshotsToKeep == null ? ref.minSnapshotsToKeep() : minSnapshotsToKeep,
        maxSnapshotAgeMs == null ? ref.maxSnapshotAgeMillis() : maxSnapshotAgeMs,
        maxRefAgeMs == null ? ref.maxRefAgeMillis() : maxRefAgeMs);
  }

  private static void requirePositive(String what, @Nullable Number value) {
    if (value != null && value.longValue() <= 0) {
      throw RefErrors.notPositive(what, value);
    }
  }
}
