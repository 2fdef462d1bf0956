package dev.serac.scan.changes;

import dev.serac.catalog.Table;
import dev.serac.format.Operation;
import dev.serac.format.Snapshot;
import java.util.List;

/** What a stream delivers of each commit. */
public sealed interface Feed {
  /** Not asked about compactions, which change no row. */
  List<ChangeTask> tasks(Table table, Snapshot snapshot, int ordinal);

  /** Throws if the stream must stop at this snapshot. */
  void check(Table table, Snapshot snapshot);

  /** Whether a rate limit may end a batch in the middle of a commit. */
  boolean splitsCommits();

  /** Of a history whose beginning has expired, oldest first: where a new stream reads all rows. */
  Snapshot initialSnapshot(List<Snapshot> history);

  /** The rows that are appended. Any other change stops the stream, unless it is to be skipped. */
  record Appends(boolean skipsDeletes, boolean skipsOverwrites) implements Feed {
    @Override
    public List<ChangeTask> tasks(Table table, Snapshot snapshot, int ordinal) {
      check(table, snapshot);
      if (skips(snapshot)) {
        return List.of();
      }
      CommitChanges changes = new CommitChanges(table);
      return snapshot.operation() == Operation.APPEND
          ? changes.appended(snapshot, ordinal)
          : changes.of(snapshot, ordinal);
    }

    @Override
    public void check(Table table, Snapshot snapshot) {
      // A table's first commit has no rows to delete or overwrite, whatever it calls itself.
      if (snapshot.operation() == Operation.APPEND
          || snapshot.parentId() == null
          || skips(snapshot)) {
        return;
      }
      CommitChanges changes = new CommitChanges(table);
      // In format 1 a snapshot need not say what it did.
      if (snapshot.operation() == null
          ? changes.removesFiles(snapshot)
          : changes.changesFiles(snapshot)) {
        throw ChangeErrors.notAnAppend(table, snapshot);
      }
    }

    @Override
    public boolean splitsCommits() {
      return true;
    }

    /** The newest, so that no delete or overwrite from before the stream's start can stop it. */
    @Override
    public Snapshot initialSnapshot(List<Snapshot> history) {
      return history.get(history.size() - 1);
    }

    private boolean skips(Snapshot snapshot) {
      return (skipsDeletes && snapshot.operation() == Operation.DELETE)
          || (skipsOverwrites && snapshot.operation() == Operation.OVERWRITE);
    }
  }

  /** Every inserted and deleted row. */
  record Changes() implements Feed {
    @Override
    public List<ChangeTask> tasks(Table table, Snapshot snapshot, int ordinal) {
      return new CommitChanges(table).of(snapshot, ordinal);
    }

    @Override
    public void check(Table table, Snapshot snapshot) {}

    /** An update is a delete and an insert, which a consumer must see together. */
    @Override
    public boolean splitsCommits() {
      return false;
    }

    /** The oldest, so that the stream shows every change that the table still knows. */
    @Override
    public Snapshot initialSnapshot(List<Snapshot> history) {
      return history.get(0);
    }
  }
}
