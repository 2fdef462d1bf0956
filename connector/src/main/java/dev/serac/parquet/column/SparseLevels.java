package dev.serac.parquet.column;

import java.util.Arrays;

/** An endless array of small numbers, which are zero unless marked. */
public final class SparseLevels {
  private static final byte[] NONE = {};

  private byte[] levels;
  private int marked;

  public SparseLevels() {
    this.levels = NONE;
  }

  /** Takes over the array. */
  public SparseLevels(byte[] levels) {
    this.levels = levels;
    this.marked = countNonZero(levels, 0, levels.length);
  }

  /** How many levels are not zero. */
  public int marked() {
    return marked;
  }

  public int get(int index) {
    return index < levels.length ? levels[index] : 0;
  }

  /** Sets a level that is still zero to one that is not. */
  void mark(int index, int level) {
    if (index >= levels.length) {
      grow(index + 1L);
    }
    levels[index] = (byte) level;
    marked++;
  }

  int markedBetween(int from, int to) {
    return marked == 0 ? 0 : countNonZero(levels, from, Math.min(to, levels.length));
  }

  /** Copies a range onto levels that are still zero. */
  void copy(SparseLevels source, int from, int to, int count) {
    int found = source.markedBetween(from, from + count);
    if (found > 0) {
      int length = Math.min(count, source.levels.length - from);
      if (to + length > levels.length) {
        grow((long) to + length);
      }
      System.arraycopy(source.levels, from, levels, to, length);
      marked += found;
    }
  }

  void clear() {
    if (marked > 0) {
      Arrays.fill(levels, (byte) 0);
      marked = 0;
    }
  }

  long heapBytes() {
    return levels.length;
  }

  private void grow(long needed) {
    levels = Arrays.copyOf(levels, Vector.grown(levels.length, needed));
  }

  private static int countNonZero(byte[] levels, int from, int to) {
    int count = 0;
    int at = from;
    // Levels are at most 127, so adding 127 sets the top bit of just those that are not zero.
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      count +=
          Long.bitCount((Words.longAt(levels, at) + 0x7F7F7F7F7F7F7F7FL) & 0x8080808080808080L);
    }
    for (; at < to; at++) {
      count += -levels[at] >>> 31;
    }
    return count;
  }
}
