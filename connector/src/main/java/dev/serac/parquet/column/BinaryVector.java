package dev.serac.parquet.column;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.io.api.Binary;

/**
 * Byte strings, laid out as the PLAIN encoding has them, so that encoding a page is one copy and
 * decoding one copies nothing. The array always ends in {@link Words#SLACK}.
 */
public final class BinaryVector extends Vector {
  private static final long MIX = 0x9E3779B97F4A7C15L;

  private final int fixedLength;
  private final int prefixBytes;
  private byte[] data = new byte[Words.SLACK];

  /** Value i, with its length prefix, lies between starts[i] and starts[i + 1]. */
  private int[] starts = new int[1];

  BinaryVector(Physical physical, int fixedLength) {
    super(physical);
    this.fixedLength = fixedLength;
    this.prefixBytes = physical == Physical.BINARY ? Integer.BYTES : 0;
  }

  /** Takes over the array, which must end in {@link Words#SLACK}. */
  public static BinaryVector readPlain(Leaf leaf, byte[] source, int offset, int count) {
    BinaryVector vector = new BinaryVector(leaf.physical(), leaf.fixedLength());
    int limit = source.length - Words.SLACK;
    int prefixBytes = vector.prefixBytes;
    int[] starts = new int[count + 1];
    int at = offset;
    for (int i = 0; i < count; i++) {
      starts[i] = at;
      int length = prefixBytes == 0 ? vector.fixedLength : Words.intAt(source, at);
      at = Objects.checkFromIndexSize(at + prefixBytes, length, limit) + length;
    }
    starts[count] = at;
    vector.data = source;
    vector.starts = starts;
    vector.size = count;
    return vector;
  }

  /**
   * Adds a value that the caller then writes into {@link #array()}, at the returned offset. It may
   * overrun by up to {@link Words#SLACK} bytes.
   */
  public int allocate(int length) {
    int start = starts[size];
    if (size + 1 == starts.length || length > data.length - start - prefixBytes - Words.SLACK) {
      reserve(1, prefixBytes + length);
    }
    Words.putInt(data, start, length);
    starts[++size] = start + prefixBytes + length;
    return start + prefixBytes;
  }

  public byte[] array() {
    return data;
  }

  public void add(byte[] value) {
    add(value, 0, value.length);
  }

  public void add(byte[] source, int offset, int length) {
    int at = allocate(length);
    System.arraycopy(source, offset, data, at, length);
  }

  /** Adds the unscaled value of a decimal, which must fit the fixed length. */
  public void addDecimal(BigInteger unscaled) {
    byte[] bytes = unscaled.toByteArray();
    int padding = fixedLength - bytes.length;
    int at = allocate(fixedLength);
    Arrays.fill(data, at, at + padding, (byte) (bytes[0] >> 7));
    System.arraycopy(bytes, 0, data, at + padding, bytes.length);
  }

  public byte[] get(int index) {
    return head(index, Integer.MAX_VALUE);
  }

  @Override
  public Vector emptyCopy() {
    return new BinaryVector(physical, fixedLength);
  }

  @Override
  void reserve(int count, int bytes) {
    if (count >= starts.length - size) {
      starts = Arrays.copyOf(starts, grown(starts.length, size + 1L + count));
    }
    long needed = (long) starts[size] + bytes + Words.SLACK;
    if (needed > data.length) {
      data = Arrays.copyOf(data, grown(data.length, needed));
    }
  }

  @Override
  public void append(Vector source, int from, int count) {
    BinaryVector other = (BinaryVector) source;
    int first = other.starts[from];
    int bytes = other.starts[from + count] - first;
    reserve(count, bytes);
    System.arraycopy(other.data, first, data, starts[size], bytes);
    int shift = starts[size] - first;
    for (int i = 1; i <= count; i++) {
      starts[size + i] = other.starts[from + i] + shift;
    }
    size += count;
  }

  @Override
  public Vector select(NumberVector indexes) {
    BinaryVector selected = new BinaryVector(physical, fixedLength);
    selected.reserve(indexes.size, 0);
    for (int i = 0; i < indexes.size; i++) {
      int index = (int) indexes.get(i);
      selected.add(data, offset(index), length(index));
    }
    return selected;
  }

  @Override
  boolean same(int from, Vector source, int otherFrom, int count) {
    BinaryVector other = (BinaryVector) source;
    int start = starts[from];
    int end = starts[from + count];
    int otherStart = other.starts[otherFrom];
    int otherEnd = other.starts[otherFrom + count];
    int length = end - start;
    if (length == otherEnd - otherStart && length >= Long.BYTES && length <= 2 * Long.BYTES) {
      // Typical of a dictionary's entries, and much cheaper than the general comparison.
      return Words.longAt(data, start) == Words.longAt(other.data, otherStart)
          && Words.longAt(data, end - Long.BYTES)
              == Words.longAt(other.data, otherEnd - Long.BYTES);
    }
    return Arrays.equals(data, start, end, other.data, otherStart, otherEnd);
  }

  @Override
  public int plainBytes() {
    return starts[size] - starts[0];
  }

  @Override
  public void writePlain(byte[] target, int offset) {
    System.arraycopy(data, starts[0], target, offset, plainBytes());
  }

  @Override
  public ValueStats stats(int boundBytes) {
    if (size == 0) {
      return ValueStats.EMPTY;
    }
    // Most values are ruled out by their first eight bytes, compared as one number.
    long signBit = physical == Physical.FIXED_DECIMAL ? 0 : Long.MIN_VALUE;
    int min = 0;
    int max = 0;
    long minWord = Long.reverseBytes(firstWord(0)) ^ signBit;
    long maxWord = minWord;
    for (int i = 1; i < size; i++) {
      long word = Long.reverseBytes(firstWord(i)) ^ signBit;
      if (word <= minWord && (word < minWord || compare(i, min) < 0)) {
        min = i;
        minWord = word;
      } else if (word >= maxWord && (word > maxWord || compare(i, max) > 0)) {
        max = i;
        maxWord = word;
      }
    }
    int kept = physical == Physical.BINARY ? boundBytes : fixedLength;
    return new ValueStats(0, 0, head(min, kept), head(max, kept));
  }

  @Override
  public void addTo(BloomFilter filter) {
    for (int i = 0; i < size; i++) {
      filter.insertHash(filter.hash(Binary.fromConstantByteArray(data, offset(i), length(i))));
    }
  }

  /** A value under eight bytes is its own key. A longer one has a hash, which is negative. */
  @Override
  long[] keys() {
    long[] keys = new long[size];
    for (int i = 0; i < size; i++) {
      int length = length(i);
      keys[i] =
          length < Long.BYTES ? firstWord(i) | ((long) length << 56) : hash(offset(i), length);
    }
    return keys;
  }

  @Override
  long heapBytes() {
    return data.length + (long) starts.length * Integer.BYTES;
  }

  private long hash(int offset, int length) {
    int last = offset + length - Long.BYTES;
    long hash = length;
    for (int at = offset; at < last; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ Words.longAt(data, at)) * MIX, 29);
    }
    return Long.rotateLeft((hash ^ Words.longAt(data, last)) * MIX, 29) | Long.MIN_VALUE;
  }

  /** The first eight bytes, padded with zeros. */
  private long firstWord(int index) {
    int length = length(index);
    long word = Words.longAt(data, offset(index));
    return length >= Long.BYTES ? word : word & ((1L << (length * Byte.SIZE)) - 1);
  }

  @Override
  int compare(int left, int right) {
    return Arrays.compareUnsigned(
        data, offset(left), starts[left + 1], data, offset(right), starts[right + 1]);
  }

  private byte[] head(int index, int maxLength) {
    int offset = offset(index);
    return Arrays.copyOfRange(data, offset, offset + Math.min(length(index), maxLength));
  }

  private int offset(int index) {
    return starts[index] + prefixBytes;
  }

  private int length(int index) {
    return starts[index + 1] - offset(index);
  }
}
