package dev.serac.scan.changes;

/**
 * A stream's place in the history of a branch: all that came before this snapshot has been read,
 * and so have the first {@code position} of its files.
 *
 * @param wholeTable whether the files are all that the snapshot holds, and not those it changed
 * @param finished whether no file of the snapshot is left. With this, the stream can go on after
 *     the snapshot has expired.
 * @param ordinal that of the next commit with a file left to read
 */
public record Cursor(
    long snapshotId, int position, boolean wholeTable, boolean finished, int ordinal) {

  public Cursor {
    if (position < 0 || ordinal < 0) {
      throw new IllegalArgumentException(
          "Negative position " + position + " or ordinal " + ordinal);
    }
  }

  static Cursor before(long snapshotId) {
    return new Cursor(snapshotId, 0, false, false, 0);
  }

  static Cursor beforeAllRowsOf(long snapshotId) {
    return new Cursor(snapshotId, 0, true, false, 0);
  }

  static Cursor after(long snapshotId) {
    return new Cursor(snapshotId, 0, false, true, 0);
  }
}
