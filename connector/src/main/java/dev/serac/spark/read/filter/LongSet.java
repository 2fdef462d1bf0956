package dev.serac.spark.read.filter;

import java.util.Collection;

/**
 * A fixed set of longs, made for probes that mostly miss. A bitmap of hashes that stays in the
 * processor's cache turns most of them away before they reach the open-addressed table.
 */
final class LongSet {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final int BITS_PER_SLOT_LOG = 4;

  private final long[] slots;
  private final long[] hashBits;
  private final int bitShift;
  private boolean hasZero;

  /** The values are {@link Number}s. */
  LongSet(Collection<?> values) {
    int slotsLog = Math.max(2, 33 - Integer.numberOfLeadingZeros(values.size()));
    this.slots = new long[1 << slotsLog];
    this.hashBits = new long[1 << (slotsLog + BITS_PER_SLOT_LOG - 6)];
    this.bitShift = 64 - slotsLog - BITS_PER_SLOT_LOG;
    values.forEach(value -> add(((Number) value).longValue()));
  }

  boolean contains(long value) {
    long bit = bit(value);
    if ((hashBits[(int) (bit >>> 6)] & (1L << bit)) == 0) {
      return false;
    }
    return value == 0 ? hasZero : slots[slot(value, bit)] == value;
  }

  private void add(long value) {
    long bit = bit(value);
    hashBits[(int) (bit >>> 6)] |= 1L << bit;
    if (value == 0) {
      hasZero = true;
    } else {
      slots[slot(value, bit)] = value;
    }
  }

  private long bit(long value) {
    return ((value ^ (value >>> 32)) * GOLDEN_RATIO) >>> bitShift;
  }

  /** The slot that holds the value, or else the empty one where it belongs. */
  private int slot(long value, long bit) {
    int slot = (int) (bit >>> BITS_PER_SLOT_LOG);
    while (slots[slot] != 0 && slots[slot] != value) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }
}
