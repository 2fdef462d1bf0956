package dev.serac.format;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A branch or a tag. Where a retention setting is null, the table's property applies. */
public record SnapshotRef(
    long snapshotId,
    Kind kind,
    @Nullable Integer minSnapshotsToKeep,
    @Nullable Long maxSnapshotAgeMillis,
    @Nullable Long maxRefAgeMillis)
    implements Serializable {

  public static final String MAIN = "main";

  public enum Kind {
    BRANCH,
    TAG
  }

  public static SnapshotRef branch(long snapshotId) {
    return new SnapshotRef(snapshotId, Kind.BRANCH, null, null, null);
  }

  public static SnapshotRef tag(long snapshotId) {
    return new SnapshotRef(snapshotId, Kind.TAG, null, null, null);
  }

  public boolean isBranch() {
    return kind == Kind.BRANCH;
  }

  public boolean isTag() {
    return kind == Kind.TAG;
  }

  /** This reference, with its retention, at another snapshot. */
  public SnapshotRef movedTo(long newSnapshotId) {
    return new SnapshotRef(
        newSnapshotId, kind, minSnapshotsToKeep, maxSnapshotAgeMillis, maxRefAgeMillis);
  }
}
