package dev.serac.commit.snapshot;

import dev.serac.expression.Expression;

/**
 * Something that a change needs of the commits made since it read the table. The files that it
 * replaces or masks are checked without being asked.
 */
@FunctionalInterface
public interface ConflictCheck {
  /** Fails with {@code COMMIT_CONFLICT}. */
  void verify(ConcurrentCommits others);

  /** No row has appeared that might match. */
  static ConflictCheck noNewRows(Expression filter) {
    return others -> others.refuseNewRows(others.matching(filter));
  }

  /** No row that might match has been deleted or updated. */
  static ConflictCheck noNewDeletes(Expression filter) {
    return others -> others.refuseNewDeletes(others.matching(filter));
  }

  /** The branch has only moved ahead, so no file that was gone has come back. */
  static ConflictCheck noRollback() {
    return ConcurrentCommits::refuseRollback;
  }

  static ConflictCheck noNewRowsInReplacedPartitions() {
    return others -> others.refuseNewRows(others.replacedPartitions());
  }

  static ConflictCheck noNewDeletesInReplacedPartitions() {
    return others -> others.refuseNewDeletes(others.replacedPartitions());
  }
}
