package dev.serac.commit.refs;

import dev.serac.format.Snapshot;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import java.util.List;

/** Look-ups that fail in the user's words, and the move that the changes of this package share. */
public final class Refs {
  private Refs() {}

  public static Snapshot snapshot(TableMetadata table, long snapshotId) {
    return table.snapshot(snapshotId).orElseThrow(() -> RefErrors.snapshotNotFound(snapshotId));
  }

  /** The snapshot that a branch or a tag points at. */
  public static Snapshot head(TableMetadata table, String name) {
    return table.head(name).orElseThrow(() -> RefErrors.notFound(table, name, "branch or tag"));
  }

  /** Fails unless the table has a branch of this name. */
  public static void requireBranch(TableMetadata table, String name) {
    RefMode.REPLACE.proceeds(table, name, SnapshotRef.Kind.BRANCH);
  }

  /** Moves a branch, which keeps its retention, or makes it. */
  static List<Update> move(TableMetadata table, String branch, long snapshotId) {
    return set(table, branch, SnapshotRef.branch(snapshotId), Retention.NONE);
  }

  static List<Update> set(
      TableMetadata table, String name, SnapshotRef target, Retention retention) {
    SnapshotRef ref =
        retention.appliedTo(table.ref(name).orElse(target).movedTo(target.snapshotId()));
    return ref.equals(table.refs().get(name))
        ? List.of()
        : List.of(new Update.SetSnapshotRef(name, ref));
  }

  static boolean descendsFrom(TableMetadata table, long snapshotId, long ancestorId) {
    return table.ancestry(snapshotId).stream().anyMatch(each -> each.snapshotId() == ancestorId);
  }
}
