package dev.serac.scan.changes;

import com.google.common.collect.Lists;
import dev.serac.catalog.Table;
import dev.serac.format.Operation;
import dev.serac.format.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Cuts the history of a branch into the batches of one stream. Not thread-safe. */
public final class StreamPlanner {
  /** A batch ends with the file, or the commit, that reaches either number. */
  public record Limit(long files, long rows) {
    public static final Limit NONE = new Limit(Long.MAX_VALUE, Long.MAX_VALUE);
  }

  private record Listing(long snapshotId, boolean wholeTable, List<ChangeTask> tasks) {}

  private final Feed feed;

  /** Kept because a large snapshot takes many batches, and each would list it again. */
  private @Nullable Listing listed;

  public StreamPlanner(Feed feed) {
    this.feed = feed;
  }

  /** Throws if the stream would have to stop on its way to {@code head}. */
  public void check(Table table, Cursor from, long headId) {
    for (Snapshot snapshot : pending(table, from, headId)) {
      if (!isInitial(from, snapshot) && snapshot.operation() != Operation.REPLACE) {
        feed.check(table, snapshot);
      }
    }
  }

  /**
   * The end of the batch that starts at {@code from}. It moves past commits that deliver nothing,
   * so that the stream does not depend on them when they expire.
   */
  public Cursor advance(Table table, Cursor from, long headId, Limit limit) {
    Cursor cursor = from;
    long files = 0;
    long rows = 0;
    for (Snapshot snapshot : pending(table, from, headId)) {
      if (files >= limit.files() || rows >= limit.rows()) {
        break;
      }
      List<ChangeTask> tasks = tasks(table, cursor, snapshot);
      boolean initial = isInitial(cursor, snapshot);
      int position = firstUnread(cursor, snapshot, tasks);
      for (; position < tasks.size(); position++) {
        if ((initial || feed.splitsCommits()) && (files >= limit.files() || rows >= limit.rows())) {
          return new Cursor(snapshot.snapshotId(), position, initial, false, cursor.ordinal());
        }
        files++;
        rows += tasks.get(position).rows().file().recordCount();
      }
      cursor = finished(cursor, snapshot, position);
    }
    return cursor;
  }

  /** The files between two cursors: the same ones however often a batch is run again. */
  public List<ChangeTask> between(Table table, Cursor from, Cursor to) {
    List<ChangeTask> batch = new ArrayList<>();
    Cursor cursor = from;
    for (Snapshot snapshot : pending(table, from, to.snapshotId())) {
      boolean partly = snapshot.snapshotId() == to.snapshotId() && !to.finished();
      if (partly && to.position() == 0) {
        break;
      }
      List<ChangeTask> tasks = tasks(table, cursor, snapshot);
      int end = partly ? Math.min(to.position(), tasks.size()) : tasks.size();
      batch.addAll(tasks.subList(firstUnread(cursor, snapshot, tasks), end));
      cursor = finished(cursor, snapshot, end);
    }
    return batch;
  }

  /** The snapshots that have files left to read, oldest first. */
  private static List<Snapshot> pending(Table table, Cursor from, long headId) {
    if (from.finished() && from.snapshotId() == headId) {
      return List.of();
    }
    List<Snapshot> line = table.metadata().ancestry(headId);
    if (line.isEmpty()) {
      throw ChangeErrors.expiredBeforeRead(table, headId);
    }
    for (int i = 0; i < line.size(); i++) {
      if (from.finished()
          ? Objects.equals(line.get(i).parentId(), from.snapshotId())
          : line.get(i).snapshotId() == from.snapshotId()) {
        return Lists.reverse(line.subList(0, i + 1));
      }
    }
    throw lostPlace(table, from, line);
  }

  private static RuntimeException lostPlace(Table table, Cursor from, List<Snapshot> line) {
    Snapshot oldest = line.get(line.size() - 1);
    // A tag can keep a snapshot that expiry has cut off from its descendants.
    boolean mayHaveExpired =
        oldest.parentId() != null
            && table
                .metadata()
                .snapshot(from.snapshotId())
                .map(own -> own.timestampMillis() < oldest.timestampMillis())
                .orElse(true);
    return mayHaveExpired
        ? ChangeErrors.expiredBeforeRead(table, from.snapshotId())
        : ChangeErrors.historyRewritten(table, from.snapshotId());
  }

  private List<ChangeTask> tasks(Table table, Cursor cursor, Snapshot snapshot) {
    boolean initial = isInitial(cursor, snapshot);
    if (!initial && snapshot.operation() == Operation.REPLACE) {
      return List.of();
    }
    Listing listing = listed;
    if (listing == null
        || listing.snapshotId() != snapshot.snapshotId()
        || listing.wholeTable() != initial) {
      List<ChangeTask> tasks =
          initial
              ? new CommitChanges(table).everythingIn(snapshot, cursor.ordinal())
              : feed.tasks(table, snapshot, cursor.ordinal());
      listing = new Listing(snapshot.snapshotId(), initial, tasks);
      listed = listing;
    }
    return listing.tasks();
  }

  private static Cursor finished(Cursor cursor, Snapshot snapshot, int files) {
    boolean initial = isInitial(cursor, snapshot);
    boolean counts = initial || snapshot.operation() != Operation.REPLACE;
    return new Cursor(
        snapshot.snapshotId(), files, initial, true, cursor.ordinal() + (counts ? 1 : 0));
  }

  private static int firstUnread(Cursor cursor, Snapshot snapshot, List<ChangeTask> tasks) {
    return cursor.snapshotId() == snapshot.snapshotId()
        ? Math.min(cursor.position(), tasks.size())
        : 0;
  }

  private static boolean isInitial(Cursor cursor, Snapshot snapshot) {
    return cursor.wholeTable() && cursor.snapshotId() == snapshot.snapshotId();
  }
}
