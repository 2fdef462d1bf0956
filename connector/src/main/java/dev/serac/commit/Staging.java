package dev.serac.commit;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableName;
import dev.serac.format.TableMetadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Gathers changes to one table, which only {@link #latest} shows, and publishes them in one commit.
 * If the table has moved on by then, the changes are made again on its newest version.
 */
public final class Staging implements TableCommitter {
  private final Catalog catalog;
  private final Table origin;
  private final boolean isNew;
  private final Workspace workspace = new Workspace();
  private final List<Change> changes = new ArrayList<>();
  private Proposal gathered = Proposal.NOTHING;
  private Table staged;
  private boolean closed;

  private Staging(Catalog catalog, Table origin, boolean isNew) {
    this.catalog = catalog;
    this.origin = origin;
    this.isNew = isNew;
    this.staged = origin;
  }

  /** A table that does not exist until it is published. */
  public static Staging create(Catalog catalog, TableName name, TableMetadata initial) {
    return new Staging(catalog, catalog.stageCreate(name, initial), true);
  }

  /** A table that starts afresh with {@code replacement}, and keeps its identity and history. */
  public static Staging replace(Catalog catalog, Table current, Change replacement) {
    Staging staging = of(catalog, current);
    staging.commit(current, replacement);
    return staging;
  }

  public static Staging of(Catalog catalog, Table current) {
    return new Staging(catalog, current, false);
  }

  @Override
  public synchronized Table latest() {
    return staged;
  }

  @Override
  public synchronized Table commit(Table base, Change change) {
    requireOpen();
    workspace.own(change.ownedFiles());
    Proposal proposal = change.proposeOn(staged, workspace.ofStep(changes.size()));
    Table after = Sequence.staged(staged, proposal.updates());
    changes.add(change);
    if (SameLayout.differs(staged.metadata(), after.metadata())) {
      changes.add(new SameLayout(after.metadata()));
    }
    gathered = gathered.then(proposal);
    staged = after;
    return after;
  }

  public Table publish() {
    return publishAll(List.of(this)).get(0);
  }

  /** Publishes tables of one catalog together: all of them, or none. */
  public static List<Table> publishAll(List<Staging> stagings) {
    List<Participant> participants = stagings.stream().map(Staging::close).toList();
    return new CommitLoop(stagings.get(0).catalog, participants).run();
  }

  /** Deletes what the changes wrote. After an attempt to publish, it does nothing. */
  public synchronized void abort() {
    if (!closed) {
      closed = true;
      workspace.deleteAllBut(Set.of(), origin.storage());
    }
  }

  private synchronized Participant close() {
    requireOpen();
    closed = true;
    Proposal onOrigin = gathered;
    Change all = new Sequence(changes);
    return new Participant(
        origin,
        isNew,
        workspace,
        base ->
            Objects.equals(base.metadataLocation(), origin.metadataLocation())
                ? onOrigin
                : all.proposeOn(base, workspace));
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("The staged changes to " + origin + " are already closed");
    }
  }
}
