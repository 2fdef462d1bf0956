package dev.serac.scan.changes;

import com.google.common.collect.Lists;
import dev.serac.catalog.Table;
import dev.serac.format.Snapshot;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a new stream begins. With neither value, it gets every row of the table.
 *
 * @param fromMillis the first snapshot is the first that was committed at or after this time
 */
public record StreamStart(@Nullable Long afterSnapshotId, @Nullable Long fromMillis) {

  public StreamStart {
    if (afterSnapshotId != null && fromMillis != null) {
      throw ChangeErrors.bothIdAndTime("start");
    }
  }

  /** Empty while the snapshot to begin with has not been committed yet. */
  public Optional<Cursor> cursor(Table table, Snapshot head, Feed feed) {
    List<Snapshot> history = Lists.reverse(table.metadata().ancestry(head.snapshotId()));
    Snapshot oldest = history.get(0);
    Long after = afterSnapshotId;
    Long from = fromMillis;
    if (after != null) {
      if (!after.equals(oldest.parentId())
          && history.stream().noneMatch(snapshot -> snapshot.snapshotId() == after)) {
        throw ChangeErrors.startNotAnAncestor(table, after);
      }
      return Optional.of(Cursor.after(after));
    }
    if (from != null) {
      return history.stream()
          .filter(snapshot -> snapshot.timestampMillis() >= from)
          .findFirst()
          .map(snapshot -> Cursor.before(snapshot.snapshotId()));
    }
    return Optional.of(
        oldest.parentId() == null
            ? Cursor.before(oldest.snapshotId())
            : Cursor.beforeAllRowsOf(feed.initialSnapshot(history).snapshotId()));
  }

  /**
   * Where a stream began that did not record it, and whose first batch ended at {@code end}. That
   * can be told only while expiry has not reached the place.
   */
  public Cursor cursorInHindsight(Table table, Cursor end) {
    Snapshot last =
        table
            .metadata()
            .snapshot(end.snapshotId())
            .orElseThrow(() -> ChangeErrors.unknownBeginning(table));
    return cursor(table, last, new Feed.Changes())
        .filter(cursor -> afterSnapshotId == null && !cursor.wholeTable())
        .filter(cursor -> hasItsParent(table, cursor))
        .orElseThrow(() -> ChangeErrors.unknownBeginning(table));
  }

  private static boolean hasItsParent(Table table, Cursor cursor) {
    Long parentId = table.metadata().snapshot(cursor.snapshotId()).orElseThrow().parentId();
    return parentId == null || table.metadata().snapshot(parentId).isPresent();
  }
}
