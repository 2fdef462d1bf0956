package dev.serac.commit.refs;

import dev.serac.catalog.Table;
import dev.serac.commit.Change;
import dev.serac.commit.Proposal;
import dev.serac.commit.Workspace;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Creates or replaces a branch.
 *
 * @param snapshotId null for the head of main; a new branch of an empty table gets an empty
 *     snapshot
 */
public record SetBranch(String name, @Nullable Long snapshotId, RefMode mode, Retention retention)
    implements Change {
  @Override
  public Proposal proposeOn(Table base, Workspace workspace) {
    TableMetadata table = base.metadata();
    if (!mode.proceeds(table, name, SnapshotRef.Kind.BRANCH)) {
      return Proposal.NOTHING;
    }
    if (snapshotId != null) {
      return pointAt(table, Refs.snapshot(table, snapshotId).snapshotId());
    }
    if (table.currentSnapshot().isPresent()) {
      return pointAt(table, table.currentSnapshot().get().snapshotId());
    }
    if (table.ref(name).isPresent()) {
      throw RefErrors.mainIsEmpty(name);
    }
    Proposal empty = SnapshotChange.builder().stageOnly().build().proposeOn(base, workspace);
    return empty.then(pointAt(table, workspace.snapshotId()));
  }

  private Proposal pointAt(TableMetadata table, long id) {
    return Proposal.of(Refs.set(table, name, SnapshotRef.branch(id), retention));
  }
}
