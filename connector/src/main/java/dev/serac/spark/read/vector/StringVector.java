package dev.serac.spark.read.vector;

import java.util.Arrays;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * The strings of one column chunk. Spark's own vector copies a dictionary's entry for each row that
 * has it; this one makes each entry once.
 */
public final class StringVector extends VectorView {
  private final WritableColumnVector decoded;
  private final OnHeapColumnVector characters;
  private UTF8String[] entries = {};

  /** The vector must be on the heap, and be refilled from one chunk only. */
  public StringVector(WritableColumnVector decoded) {
    super(decoded.dataType(), decoded);
    this.decoded = decoded;
    this.characters = (OnHeapColumnVector) decoded.arrayData();
  }

  @Override
  public boolean isNullAt(int row) {
    return decoded.isNullAt(row);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    if (decoded.isNullAt(row)) {
      return null;
    }
    if (!decoded.hasDictionary()) {
      return Utf8Slices.of(characters, decoded.getArrayOffset(row), decoded.getArrayLength(row));
    }
    int id = decoded.getDictionaryIds().getDictId(row);
    UTF8String entry = id < entries.length ? entries[id] : null;
    return entry != null ? entry : remember(id, row);
  }

  private UTF8String remember(int id, int row) {
    // First, so that an id beyond the dictionary fails before it can size the array.
    UTF8String entry = decoded.getUTF8String(row);
    if (id >= entries.length) {
      entries = Arrays.copyOf(entries, Math.max(id + 1, 2 * entries.length));
    }
    entries[id] = entry;
    return entry;
  }
}
