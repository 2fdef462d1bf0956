package dev.serac.parquet.splice;

import dev.serac.parquet.column.ColumnBuffer;
import dev.serac.parquet.column.ColumnBuffer.Cursor;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A queue of one leaf's rows, kept in small pieces. One array that doubles would need up to three
 * times their size, in stretches so long that a busy heap does not have them.
 */
final class HeldRows {
  /** Well below half of G1's smallest region, from which size on an array is never moved. */
  private static final int PIECE_BYTES = 128 << 10;

  private final ColumnBuffer tail;
  private final Deque<ColumnBuffer> pieces = new ArrayDeque<>();
  private long bytesInPieces;
  private @Nullable Cursor head;
  private int rowsAtHead;

  /** Rows join the queue by being added to {@code tail}, but not between take and clear. */
  HeldRows(ColumnBuffer tail) {
    this.tail = tail;
  }

  /** To be called often, between rows. Returns the bytes that are held. */
  long settle() {
    if (bytesOf(tail) >= PIECE_BYTES) {
      ColumnBuffer piece = tail.emptyCopy();
      piece.appendAll(tail);
      tail.clear();
      pieces.add(piece);
      bytesInPieces += bytesOf(piece);
    }
    return bytesInPieces + bytesOf(tail);
  }

  boolean isEmpty() {
    return pieces.isEmpty() && tail.entries() == 0;
  }

  /** The next rows, of which there must be so many. */
  ColumnBuffer take(int rows) {
    ColumnBuffer taken = tail.emptyCopy();
    for (int wanted = rows; wanted > 0; ) {
      if (head == null || rowsAtHead == 0) {
        ColumnBuffer next = pieces.isEmpty() ? tail : pieces.remove();
        head = next.cursor();
        rowsAtHead = next == tail ? Integer.MAX_VALUE : next.rows();
      }
      int count = Math.min(wanted, rowsAtHead);
      head.copyTo(taken, count);
      rowsAtHead -= count;
      wanted -= count;
    }
    return taken;
  }

  void clear() {
    tail.clear();
    pieces.clear();
    bytesInPieces = 0;
    head = null;
  }

  private static long bytesOf(ColumnBuffer rows) {
    return rows.rawBytes() + (long) Integer.BYTES * rows.entries();
  }
}
