package dev.serac.parquet.column;

import org.apache.parquet.column.values.bloomfilter.BloomFilter;

/**
 * A growing array of non-null values. Methods work on ranges, so that a call is paid per page or
 * per run and not per value. Where they take another vector, it is of the same kind.
 */
public abstract sealed class Vector permits NumberVector, BinaryVector {
  final Physical physical;
  int size;

  Vector(Physical physical) {
    this.physical = physical;
  }

  public final int size() {
    return size;
  }

  /** An empty vector of this kind. */
  public abstract Vector emptyCopy();

  /** Makes room for more values that take this many bytes in all. */
  abstract void reserve(int count, int bytes);

  public abstract void append(Vector source, int from, int count);

  /** The values at these indexes. */
  public abstract Vector select(NumberVector indexes);

  /** Whether two ranges hold the same bits. */
  abstract boolean same(int from, Vector other, int otherFrom, int count);

  /** Some total order of the values. */
  abstract int compare(int left, int right);

  /** The length of the PLAIN encoding. */
  public abstract int plainBytes();

  /** Writes the PLAIN encoding. */
  public abstract void writePlain(byte[] target, int offset);

  /** Bounds and the count of NaN. Binary bounds are cut to {@code boundBytes}. */
  public abstract ValueStats stats(int boundBytes);

  public abstract void addTo(BloomFilter filter);

  /** A long for each value, equal where the values are. */
  abstract long[] keys();

  /** The heap that the arrays take. */
  abstract long heapBytes();

  /** A new capacity: doubled, for a constant cost per value, but within an array's limits. */
  static int grown(int capacity, long needed) {
    return Math.toIntExact(Math.max(needed, Math.min(2L * capacity + 16, Integer.MAX_VALUE - 8)));
  }
}
