package dev.serac.parquet.column;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The distinct values of a chunk, each with its index as its id. */
public final class Dictionary {
  private static final long MIX = 0x9E3779B97F4A7C15L;
  private static final int SPARSE_TABLE_SLOTS = 1 << 15;

  private final Vector entries;
  private final boolean keysAreHashes;

  /** Open addressing: an entry's id plus one, or zero. Built when it is first needed. */
  private int @Nullable [] slots;

  private long[] keys = {};

  /** Takes over the vector, whose indexes stay the ids. */
  public Dictionary(Vector entries) {
    this.entries = entries;
    this.keysAreHashes = entries instanceof BinaryVector;
  }

  public Vector entries() {
    return entries;
  }

  public int size() {
    return entries.size;
  }

  /** The bits that an id takes. Never zero, which some readers mistake for no ids at all. */
  public int idBits() {
    return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, size() - 1));
  }

  public long heapBytes() {
    long table = slots == null ? 0 : (long) slots.length * Integer.BYTES;
    return entries.heapBytes() + table + (long) keys.length * Long.BYTES;
  }

  /** The id of each value. Those that are new become entries. */
  public NumberVector idsOf(Vector values) {
    int[] table = slots == null ? index() : slots;
    long[] valueKeys = values.keys();
    long[] ids = new long[values.size];
    for (int i = 0; i < ids.length; i++) {
      long key = valueKeys[i];
      int slot = slotOf(key, table.length);
      int id = table[slot] - 1;
      while (id >= 0
          && (keys[id] != key || (keysAreHashes && key < 0 && !entries.same(id, values, i, 1)))) {
        slot = (slot + 1) & (table.length - 1);
        id = table[slot] - 1;
      }
      if (id < 0) {
        id = size();
        entries.append(values, i, 1);
        keys[id] = key;
        table[slot] = id + 1;
        if (size() == keys.length) {
          table = rehash(keys);
        }
      }
      ids[i] = id;
    }
    return NumberVector.ofIds(ids);
  }

  /** Whether every id of another dictionary means the same in this one. */
  public boolean startsWith(Dictionary other) {
    return other.size() <= size() && entries.same(0, other.entries, 0, other.size());
  }

  /** The same entries in an order that does not depend on that of their arrival. */
  public Dictionary sorted() {
    long[] order =
        IntStream.range(0, size()).boxed().sorted(entries::compare).mapToLong(id -> id).toArray();
    return new Dictionary(entries.select(NumberVector.ofIds(order)));
  }

  /** A dictionary of just the first entries. */
  public Dictionary head(int count) {
    Vector kept = entries.emptyCopy();
    kept.append(entries, 0, count);
    return new Dictionary(kept);
  }

  /** The statistics of the values that a buffer of ids stands for. */
  public ValueStats stats(ColumnBuffer ids, int boundBytes) {
    NumberVector all = (NumberVector) ids.values();
    // NaN is counted each time it occurs; for the bounds, once is enough.
    NumberVector chosen = entries.physical.isFloatingPoint() ? all : distinct(all);
    return entries.select(chosen).stats(boundBytes).withNulls(ids.nulls());
  }

  private NumberVector distinct(NumberVector ids) {
    boolean[] seen = new boolean[size()];
    long[] array = ids.array();
    for (int i = 0; i < ids.size; i++) {
      seen[(int) array[i]] = true;
    }
    NumberVector distinct = new NumberVector(Physical.INT32);
    for (int id = 0; id < seen.length; id++) {
      if (seen[id]) {
        distinct.add(id);
      }
    }
    return distinct;
  }

  private int[] index() {
    return rehash(entries.keys());
  }

  /** Builds a table with room for more entries. It is full when {@code keys} is. */
  private int[] rehash(long[] entryKeys) {
    int capacity = Integer.highestOneBit(Math.max(4, size())) * 2;
    // A collision is a mispredicted branch, so a table that fits the cache anyway is kept sparse.
    int[] table = new int[Math.max(capacity * 2, Math.min(capacity * 8, SPARSE_TABLE_SLOTS))];
    keys = Arrays.copyOf(entryKeys, capacity);
    for (int id = 0; id < size(); id++) {
      int slot = slotOf(keys[id], table.length);
      while (table[slot] != 0) {
        slot = (slot + 1) & (table.length - 1);
      }
      table[slot] = id + 1;
    }
    slots = table;
    return table;
  }

  private static int slotOf(long key, int slotCount) {
    return (int) (((key ^ (key >>> 32)) * MIX) >>> Long.numberOfLeadingZeros(slotCount - 1L));
  }
}
