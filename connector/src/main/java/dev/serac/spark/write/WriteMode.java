package dev.serac.spark.write;

import dev.serac.commit.snapshot.ConflictCheck;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.expression.Expression;
import dev.serac.format.DataFile;
import dev.serac.format.Operation;
import dev.serac.format.Snapshot;
import dev.serac.format.properties.IsolationLevel;
import dev.serac.spark.session.OpenTable;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What becomes of a table's rows when new files join them. */
sealed interface WriteMode {
  /**
   * Adds to a change, which already has the new files, what it removes and checks.
   *
   * @return false if there is nothing to commit
   */
  boolean complete(SnapshotChange.Builder change, List<DataFile> added);

  /** The user's wish that an overwrite fail if others have written since a snapshot. */
  record Isolation(IsolationLevel level, @Nullable Snapshot since) {
    void require(SnapshotChange.Builder change, ConflictCheck noDeletes, ConflictCheck noRows) {
      change.readAt(since).check(noDeletes);
      if (level == IsolationLevel.SERIALIZABLE) {
        change.check(noRows);
      }
    }
  }

  record Append() implements WriteMode {
    @Override
    public boolean complete(SnapshotChange.Builder change, List<DataFile> added) {
      change.operation(Operation.APPEND);
      return true;
    }
  }

  /** An append of what a MERGE did not find, which holds only while those rows stay absent. */
  record AppendUnmatched(Supplier<List<ConflictCheck>> checks) implements WriteMode {
    @Override
    public boolean complete(SnapshotChange.Builder change, List<DataFile> added) {
      long rows = added.stream().mapToLong(DataFile::recordCount).sum();
      change.operation(Operation.APPEND).summary(new RowCounts(rows, 0, 0, 0).summary());
      checks.get().forEach(change::check);
      return true;
    }
  }

  record Overwrite(
      OpenTable table, WriteOptions options, Expression filter, @Nullable Isolation isolation)
      implements WriteMode {
    @Override
    public boolean complete(SnapshotChange.Builder change, List<DataFile> added) {
      change.removeMatching(filter).operation(Operation.OVERWRITE);
      if (isolation != null) {
        isolation.require(
            change, ConflictCheck.noNewDeletes(filter), ConflictCheck.noNewRows(filter));
      }
      if (filter != Expression.TRUE) {
        CutFiles.keepOtherRows(table.refreshed(), options, filter, change);
      }
      return true;
    }
  }

  record ReplacePartitions(@Nullable Isolation isolation) implements WriteMode {
    @Override
    public boolean complete(SnapshotChange.Builder change, List<DataFile> added) {
      change.replacePartitions();
      if (isolation != null) {
        isolation.require(
            change,
            ConflictCheck.noNewDeletesInReplacedPartitions(),
            ConflictCheck.noNewRowsInReplacedPartitions());
      }
      return !added.isEmpty();
    }
  }
}
