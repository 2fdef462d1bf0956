package dev.serac.parquet.column;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;

/** Booleans, integers, the raw bits of floats, or dictionary ids: each in a long. */
public final class NumberVector extends Vector {
  private static final long[] NONE = {};

  private long[] values;

  public NumberVector(Physical physical) {
    this(physical, NONE);
  }

  private NumberVector(Physical physical, long[] values) {
    super(physical);
    this.values = values;
    this.size = values.length;
  }

  /** Takes over the array. */
  public static NumberVector ofIds(long[] ids) {
    return new NumberVector(Physical.INT32, ids);
  }

  public static NumberVector readPlain(Physical physical, byte[] source, int offset, int count) {
    long[] values = new long[count];
    switch (physical.numberBytes()) {
      case Long.BYTES -> littleEndian(source, offset).asLongBuffer().get(values);
      case Integer.BYTES -> {
        for (int i = 0; i < count; i++) {
          values[i] = Words.intAt(source, offset + i * Integer.BYTES);
        }
      }
      default -> {
        for (int i = 0; i < count; i++) {
          values[i] = ((long) source[offset + (i >>> 3)] >>> (i & 7)) & 1;
        }
      }
    }
    return new NumberVector(physical, values);
  }

  public void add(long value) {
    if (size == values.length) {
      reserve(1, 0);
    }
    values[size++] = value;
  }

  public long get(int index) {
    return values[index];
  }

  /** The backing array, valid up to {@link #size()} and until the next addition. */
  public long[] array() {
    return values;
  }

  @Override
  public Vector emptyCopy() {
    return new NumberVector(physical);
  }

  @Override
  void reserve(int count, int bytes) {
    if (count > values.length - size) {
      values = Arrays.copyOf(values, grown(values.length, (long) size + count));
    }
  }

  @Override
  public void append(Vector source, int from, int count) {
    reserve(count, 0);
    System.arraycopy(((NumberVector) source).values, from, values, size, count);
    size += count;
  }

  @Override
  public Vector select(NumberVector indexes) {
    long[] selected = new long[indexes.size];
    long[] at = indexes.values;
    for (int i = 0; i < selected.length; i++) {
      selected[i] = values[(int) at[i]];
    }
    return new NumberVector(physical, selected);
  }

  @Override
  boolean same(int from, Vector other, int otherFrom, int count) {
    long[] others = ((NumberVector) other).values;
    return Arrays.equals(values, from, from + count, others, otherFrom, otherFrom + count);
  }

  @Override
  int compare(int left, int right) {
    return Long.compare(values[left], values[right]);
  }

  @Override
  public int plainBytes() {
    return physical == Physical.BOOLEAN
        ? (size + 7) / 8
        : Math.multiplyExact(size, physical.numberBytes());
  }

  @Override
  public void writePlain(byte[] target, int offset) {
    switch (physical.numberBytes()) {
      case Long.BYTES -> littleEndian(target, offset).asLongBuffer().put(values, 0, size);
      case Integer.BYTES -> {
        for (int i = 0; i < size; i++) {
          Words.putInt(target, offset + i * Integer.BYTES, (int) values[i]);
        }
      }
      default -> {
        Arrays.fill(target, offset, offset + plainBytes(), (byte) 0);
        for (int i = 0; i < size; i++) {
          target[offset + (i >>> 3)] |= (byte) (values[i] << (i & 7));
        }
      }
    }
  }

  @Override
  public ValueStats stats(int boundBytes) {
    if (size == 0) {
      return ValueStats.EMPTY;
    }
    return physical.isFloatingPoint() ? floatStats() : integerStats();
  }

  private ValueStats integerStats() {
    long min = values[0];
    long max = min;
    for (int i = 1; i < size; i++) {
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
    return new ValueStats(0, 0, physical.toBytes(min), physical.toBytes(max));
  }

  private ValueStats floatStats() {
    long magnitude = physical.magnitudeMask();
    long infinity = physical.infinity();
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    int nans = 0;
    for (int i = 0; i < size; i++) {
      long bits = values[i];
      if ((bits & magnitude) > infinity) {
        nans++;
      } else {
        long ordered = bits ^ ((bits >> 63) & magnitude);
        min = Math.min(min, ordered);
        max = Math.max(max, ordered);
      }
    }
    if (nans == size) {
      return new ValueStats(0, nans, null, null);
    }
    return new ValueStats(
        0, nans, physical.toBytes(physical.ordered(min)), physical.toBytes(physical.ordered(max)));
  }

  @Override
  public void addTo(BloomFilter filter) {
    // The hash is of the PLAIN bytes, so a float's bits hash as the float does.
    boolean wide = physical.numberBytes() == Long.BYTES;
    for (int i = 0; i < size; i++) {
      filter.insertHash(wide ? filter.hash(values[i]) : filter.hash((int) values[i]));
    }
  }

  @Override
  long[] keys() {
    return values;
  }

  @Override
  long heapBytes() {
    return (long) values.length * Long.BYTES;
  }

  private static ByteBuffer littleEndian(byte[] bytes, int offset) {
    return ByteBuffer.wrap(bytes, offset, bytes.length - offset).order(ByteOrder.LITTLE_ENDIAN);
  }
}
