package dev.serac.scan.changes;

import dev.serac.scan.FileTask;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one data file that one commit inserted or deleted.
 *
 * @param rows the file, with the deletes under which those rows are visible
 * @param except where the file outlives the commit: the same file with the deletes of the commit's
 *     other side. A row that is visible there too has not changed.
 */
public record ChangeTask(Kind kind, Commit commit, FileTask rows, @Nullable FileTask except)
    implements Serializable {

  /** Named as {@code _change_type} shows them. */
  public enum Kind {
    INSERT,
    DELETE
  }

  /**
   * A snapshot as the feed names it.
   *
   * @param ordinal how many commits came before it in this feed
   */
  public record Commit(int ordinal, long snapshotId) implements Serializable {}
}
