package dev.serac.parquet.splice;

import dev.serac.format.Bytes;
import dev.serac.format.ColumnMetrics;
import dev.serac.parquet.column.Leaf;
import dev.serac.parquet.column.Physical;
import dev.serac.parquet.column.ValueStats;
import dev.serac.parquet.page.Chunk;
import dev.serac.parquet.page.Page;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.schema.ColumnOrder;
import org.jspecify.annotations.Nullable;

/**
 * Gives copied pages the statistics of their column index, as far as it can be believed. A page
 * that gets none is decoded for them when it is written.
 *
 * @param manifest what the manifest says of the column in the whole file
 * @param ownFile whether Serac wrote the file, and so left out the index if there was a NaN
 */
record IndexedStats(Leaf leaf, ColumnMetrics manifest, boolean ownFile) {

  Chunk addTo(Chunk chunk, @Nullable ColumnIndex index) {
    int count = chunk.pages().size();
    if (index == null
        || index.getNull_pagesSize() != count
        || index.getNull_countsSize() != count
        || index.getMin_valuesSize() != count
        || index.getMax_valuesSize() != count
        || !leaf.descriptor().getPrimitiveType().columnOrder().equals(ColumnOrder.typeDefined())
        || mayHideNaN()) {
      return chunk;
    }
    return chunk.withPages(
        IntStream.range(0, count).mapToObj(i -> addTo(chunk.pages().get(i), index, i)).toList());
  }

  private Page addTo(Page page, ColumnIndex index, int ordinal) {
    long nulls = index.null_counts.get(ordinal);
    boolean onlyNulls = nulls == page.entries();
    // Writers with statistics turned off have marked every page as null.
    if (nulls < 0 || onlyNulls != index.null_pages.get(ordinal)) {
      return page;
    }
    if (onlyNulls) {
      return page.withExactStats(ValueStats.EMPTY.withNulls(nulls));
    }
    byte[] min = bytes(index.min_values.get(ordinal));
    byte[] max = bytes(index.max_values.get(ordinal));
    if (!isValue(min) || !isValue(max)) {
      return page;
    }
    Physical physical = leaf.physical();
    if (physical == Physical.BINARY || physical == Physical.FIXED) {
      // Nothing tells a truncated bound from a whole one.
      return page.withLooseStats(new ValueStats(nulls, 0, min, max));
    }
    // A zero bound stands for both zeros, unless the manifest rules the negative one out.
    byte[] zero = physical.isFloatingPoint() ? physical.toBytes(0) : new byte[0];
    boolean onlyPositiveZero = Bytes.wrap(zero).equals(manifest.lowerBound());
    byte[] lowestZero = onlyPositiveZero ? zero : physical.negativeZero();
    ValueStats stats =
        new ValueStats(
            nulls, 0, physical.isZero(min) ? lowestZero : min, physical.isZero(max) ? zero : max);
    boolean exact = onlyPositiveZero || !(physical.isZero(min) || physical.isZero(max));
    return exact ? page.withExactStats(stats) : page.withLooseStats(stats);
  }

  private boolean mayHideNaN() {
    Long nans = manifest.nanCount();
    return leaf.physical().isFloatingPoint() && !ownFile && (nans == null || nans > 0);
  }

  private boolean isValue(byte[] bound) {
    Physical physical = leaf.physical();
    if (physical.isNumber()) {
      return bound.length == physical.numberBytes() && !physical.isNaN(bound);
    }
    return physical == Physical.BINARY || bound.length == leaf.fixedLength();
  }

  /** Leaves the buffer as it is: other tasks share the index. */
  private static byte[] bytes(ByteBuffer shared) {
    byte[] bytes = new byte[shared.remaining()];
    shared.get(shared.position(), bytes);
    return bytes;
  }
}
