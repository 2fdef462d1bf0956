package dev.serac.parquet.splice;

import dev.serac.parquet.column.ColumnBuffer;
import dev.serac.parquet.column.ColumnBuffer.Cursor;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The changes to the rows of one page, which are counted from its first.
 *
 * @param updated ascending, and none of them deleted
 */
record PageEdit(int rows, BitSet deleted, int[] updated) {

  /** For the page from {@code first} up to {@code end}, given rows that count from the chunk's. */
  static PageEdit of(int first, int end, BitSet deleted, int[] updated) {
    return new PageEdit(
        end - first,
        deleted.get(first, end),
        Arrays.stream(updated).map(row -> row - first).toArray());
  }

  boolean deletesAll() {
    return deleted.cardinality() == rows;
  }

  /** False where every update assigns what the row holds already, bit by bit. */
  boolean changes(ColumnBuffer old, ColumnBuffer replacements) {
    if (!deleted.isEmpty()) {
      return true;
    }
    Cursor before = old.cursor();
    Cursor after = replacements.cursor();
    int row = 0;
    for (int update : updated) {
      before.skip(update - row);
      if (!before.sameRow(after)) {
        return true;
      }
      after.skip(1);
      row = update;
    }
    return false;
  }

  /**
   * The page's new rows.
   *
   * @param removed if given, receives the rows that are deleted or replaced
   */
  ColumnBuffer apply(ColumnBuffer old, ColumnBuffer replacements, @Nullable ColumnBuffer removed) {
    ColumnBuffer result = old.emptyCopyWithRoom();
    Cursor before = old.cursor();
    Cursor after = replacements.cursor();
    int row = 0;
    int update = 0;
    int nextDeleted = deleted.nextSetBit(0);
    while (nextDeleted >= 0 || update < updated.length) {
      boolean deletes =
          update == updated.length || (nextDeleted >= 0 && nextDeleted < updated[update]);
      int start = deletes ? nextDeleted : updated[update];
      int end = start;
      before.copyTo(result, start - row);
      if (deletes) {
        end = deleted.nextClearBit(start);
        nextDeleted = deleted.nextSetBit(end);
      } else {
        for (; update < updated.length && updated[update] == end; update++) {
          end++;
        }
        after.copyTo(result, end - start);
      }
      if (removed == null) {
        before.skip(end - start);
      } else {
        before.copyTo(removed, end - start);
      }
      row = end;
    }
    before.copyRestTo(result);
    return result;
  }
}
