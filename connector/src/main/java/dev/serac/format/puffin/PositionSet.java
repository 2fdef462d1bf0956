package dev.serac.format.puffin;

import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.PrimitiveIterator;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * A set of row positions in one file, iterated in ascending order. Any number of threads may read a
 * set that none changes.
 */
public final class PositionSet implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Positions stay below 2^48, which bounds the array that a damaged vector can ask for. */
  private static final int MAX_KEYS = 1 << 16;

  private static final long KEY_SPAN = 1L << 32;

  /** The low 32 bits of the positions, indexed by their high bits: nearly always one bitmap. */
  private RoaringBitmap[] bitmaps = {new RoaringBitmap()};

  public static PositionSet of(long... positions) {
    PositionSet set = new PositionSet();
    for (long position : positions) {
      set.add(position);
    }
    return set;
  }

  public PositionSet copy() {
    PositionSet copy = new PositionSet();
    copy.addAll(this);
    return copy;
  }

  /** Returns whether the position was new. */
  public boolean add(long position) {
    return bitmapFor(position >> 32).checkedAdd((int) position);
  }

  public void addRange(long from, long toExclusive) {
    for (long key = from >> 32; key <= (toExclusive - 1) >> 32; key++) {
      bitmapFor(key).add(within(key, from), within(key, toExclusive));
    }
  }

  public void addAll(PositionSet other) {
    for (int key = 0; key < other.bitmaps.length; key++) {
      bitmapFor(key).or(other.bitmaps[key]);
    }
  }

  public void removeAll(PositionSet other) {
    for (int key = 0; key < Math.min(bitmaps.length, other.bitmaps.length); key++) {
      bitmaps[key].andNot(other.bitmaps[key]);
    }
  }

  public boolean contains(long position) {
    long key = position >>> 32;
    return key < bitmaps.length && bitmaps[(int) key].contains((int) position);
  }

  public boolean intersects(PositionSet other) {
    for (int key = 0; key < Math.min(bitmaps.length, other.bitmaps.length); key++) {
      if (RoaringBitmap.intersects(bitmaps[key], other.bitmaps[key])) {
        return true;
      }
    }
    return false;
  }

  public boolean isEmpty() {
    return next(0) < 0;
  }

  public long cardinality() {
    return Arrays.stream(bitmaps).mapToLong(RoaringBitmap::getLongCardinality).sum();
  }

  public long countInRange(long from, long toExclusive) {
    long count = 0;
    for (int key = 0; key < bitmaps.length; key++) {
      count += bitmaps[key].rangeCardinality(within(key, from), within(key, toExclusive));
    }
    return count;
  }

  /** The first position at or after {@code from}, or -1. */
  public long next(long from) {
    for (long key = from >>> 32; key < bitmaps.length; key++) {
      long low = bitmaps[(int) key].nextValue((int) within(key, from));
      if (low >= 0) {
        return key * KEY_SPAN + low;
      }
    }
    return -1;
  }

  public void forEach(LongConsumer action) {
    iterator().forEachRemaining(action);
  }

  public PrimitiveIterator.OfLong iterator() {
    return new PrimitiveIterator.OfLong() {
      private int key;
      private IntIterator lows = bitmaps[0].getIntIterator();

      @Override
      public boolean hasNext() {
        while (!lows.hasNext() && key + 1 < bitmaps.length) {
          lows = bitmaps[++key].getIntIterator();
        }
        return lows.hasNext();
      }

      @Override
      public long nextLong() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return key * KEY_SPAN + Integer.toUnsignedLong(lows.next());
      }
    };
  }

  public long[] toArray() {
    long[] positions = new long[Math.toIntExact(cardinality())];
    PrimitiveIterator.OfLong iterator = iterator();
    Arrays.setAll(positions, unused -> iterator.nextLong());
    return positions;
  }

  /** The set in Roaring's portable 64-bit layout. */
  byte[] toPortableBytes() {
    RoaringBitmap[] compact = copy().bitmaps;
    long size = Long.BYTES;
    for (RoaringBitmap bitmap : compact) {
      bitmap.runOptimize();
      size += Integer.BYTES + bitmap.serializedSizeInBytes();
    }
    ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(size)).order(ByteOrder.LITTLE_ENDIAN);
    out.putLong(compact.length);
    for (int key = 0; key < compact.length; key++) {
      out.putInt(key);
      compact[key].serialize(out);
    }
    return out.array();
  }

  static PositionSet fromPortableBytes(ByteBuffer bytes) throws IOException {
    ByteBuffer in = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
    PositionSet set = new PositionSet();
    int previousKey = -1;
    for (long remaining = in.getLong(); remaining > 0; remaining--) {
      int key = in.getInt();
      if (key <= previousKey) {
        throw new IOException("its bitmaps are out of order");
      }
      RoaringBitmap bitmap = set.bitmapFor(key);
      bitmap.deserialize(in);
      in.position(in.position() + bitmap.serializedSizeInBytes());
      previousKey = key;
    }
    return set;
  }

  private static long within(long key, long position) {
    return Math.max(0, Math.min(KEY_SPAN, position - key * KEY_SPAN));
  }

  private RoaringBitmap bitmapFor(long key) {
    if (key < 0 || key >= MAX_KEYS) {
      throw new IllegalArgumentException("A row position must be at least 0 and below 2^48");
    }
    int known = bitmaps.length;
    if (key >= known) {
      bitmaps = Arrays.copyOf(bitmaps, (int) key + 1);
      for (int added = known; added <= key; added++) {
        bitmaps[added] = new RoaringBitmap();
      }
    }
    return bitmaps[(int) key];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PositionSet that && containsAll(that) && that.containsAll(this);
  }

  private boolean containsAll(PositionSet other) {
    PositionSet rest = other.copy();
    rest.removeAll(this);
    return rest.isEmpty();
  }

  @Override
  public int hashCode() {
    return Long.hashCode(31 * cardinality() + next(0));
  }

  @Override
  public String toString() {
    return "PositionSet[" + cardinality() + " positions]";
  }
}
