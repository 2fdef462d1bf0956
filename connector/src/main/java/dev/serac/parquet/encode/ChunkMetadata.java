package dev.serac.parquet.encode;

import dev.serac.format.Type;
import dev.serac.parquet.FileColumn;
import dev.serac.parquet.Truncation;
import dev.serac.parquet.column.Physical;
import dev.serac.parquet.column.ValueStats;
import dev.serac.parquet.page.Chunk;
import dev.serac.parquet.page.Page;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * What the footer and the page indexes say about a chunk. All of it is derived from the pages, so
 * nothing stale can be carried over from the files that they came from.
 *
 * <p>A chunk that holds NaN gets no bounds at all: readers disagree on where NaN sorts, and some
 * would skip its rows.
 *
 * @param start where the chunk lies in its file
 */
record ChunkMetadata(FileColumn column, Chunk chunk, long start) {
  private static final int PAGE_BOUND_BYTES = 64;

  ValueStats stats() {
    ValueStats total = ValueStats.EMPTY;
    for (Page page : chunk.pages()) {
      total = total.merge(ExactStats.of(page), physical());
    }
    return total;
  }

  ColumnMetaData footerEntry(ValueStats stats) {
    Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
    List<PageEncodingStats> counts = new ArrayList<>();
    long compressed = 0;
    long uncompressed = 0;
    for (Page page : chunk.allPages()) {
      encodings.add(page.encoding());
      count(page, counts);
      compressed += page.bytes().length();
      uncompressed += page.uncompressedLength();
    }
    ColumnMetaData entry =
        new ColumnMetaData(
                storedType(),
                List.copyOf(encodings),
                List.of(column.leaf().descriptor().getPath()),
                chunk.codec().getParquetCompressionCodec(),
                chunk.entries(),
                uncompressed,
                compressed,
                firstDataPage())
            .setEncoding_stats(counts);
    if (chunk.dictionary() != null) {
      entry.setDictionary_page_offset(start);
    }
    return column.settings().statistics() ? entry.setStatistics(statistics(stats)) : entry;
  }

  OffsetIndex offsetIndex() {
    List<PageLocation> locations = new ArrayList<>();
    long offset = firstDataPage();
    long row = 0;
    for (Page page : chunk.pages()) {
      locations.add(new PageLocation(offset, page.bytes().length(), row));
      offset += page.bytes().length();
      row += page.rows();
    }
    return new OffsetIndex(locations);
  }

  Optional<ColumnIndex> columnIndex() {
    if (!column.hasBounds()) {
      return Optional.empty();
    }
    ColumnIndex index = new ColumnIndex();
    Bounds previous = null;
    boolean ascending = true;
    boolean descending = true;
    for (Page page : chunk.pages()) {
      ValueStats stats = ExactStats.of(page);
      boolean onlyNulls = stats.nulls() == page.entries();
      Bounds bounds = onlyNulls ? Bounds.NONE : bounds(stats, PAGE_BOUND_BYTES);
      if (bounds == null) {
        return Optional.empty();
      }
      index.addToNull_pages(onlyNulls);
      index.addToNull_counts(stats.nulls());
      index.addToMin_values(ByteBuffer.wrap(bounds.min));
      index.addToMax_values(ByteBuffer.wrap(bounds.max));
      if (!onlyNulls) {
        if (previous != null) {
          int mins = physical().compare(previous.min, bounds.min);
          int maxes = physical().compare(previous.max, bounds.max);
          ascending &= mins <= 0 && maxes <= 0;
          descending &= mins >= 0 && maxes >= 0;
        }
        previous = bounds;
      }
    }
    BoundaryOrder otherwise = descending ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED;
    return Optional.of(index.setBoundary_order(ascending ? BoundaryOrder.ASCENDING : otherwise));
  }

  private Statistics statistics(ValueStats stats) {
    Statistics statistics = new Statistics().setNull_count(stats.nulls());
    Bounds bounds = column.hasBounds() ? bounds(stats, FileColumn.CHUNK_BOUND_BYTES) : null;
    if (bounds != null) {
      statistics.setMin_value(bounds.min).setMax_value(bounds.max);
      if (!physical().isNumber()) {
        statistics.setIs_min_value_exact(Arrays.equals(bounds.min, stats.min()));
        statistics.setIs_max_value_exact(Arrays.equals(bounds.max, stats.max()));
      }
    }
    return statistics;
  }

  private @Nullable Bounds bounds(ValueStats stats, int maxBytes) {
    byte[] min = stats.min();
    byte[] max = stats.max();
    if (min == null || max == null || stats.nans() > 0) {
      return null;
    }
    if (physical() == Physical.BINARY) {
      boolean text = column.type().kind() == Type.Kind.STRING;
      Truncation truncation = text ? Truncation.TEXT : Truncation.BINARY;
      min = truncation.lower(min, text ? charactersIn(min, maxBytes) : maxBytes);
      max = truncation.upper(max, text ? charactersIn(max, maxBytes) : maxBytes);
      return min == null || max == null ? null : new Bounds(min, max);
    }
    // Parquet asks that a zero bound cover both zeros.
    return new Bounds(
        physical().isZero(min) ? physical().negativeZero() : min,
        physical().isZero(max) ? physical().toBytes(0) : max);
  }

  /** How many whole characters fit into the first bytes. */
  private static int charactersIn(byte[] text, int maxBytes) {
    if (text.length <= maxBytes) {
      return maxBytes;
    }
    int count = 0;
    for (int i = 1; i <= maxBytes; i++) {
      count += (text[i] & 0xC0) == 0x80 ? 0 : 1;
    }
    return count;
  }

  private static void count(Page page, List<PageEncodingStats> counts) {
    for (PageEncodingStats known : counts) {
      if (known.page_type == page.header().type && known.encoding == page.encoding()) {
        known.setCount(known.count + 1);
        return;
      }
    }
    counts.add(new PageEncodingStats(page.header().type, page.encoding(), 1));
  }

  private org.apache.parquet.format.Type storedType() {
    return switch (physical()) {
      case BOOLEAN -> org.apache.parquet.format.Type.BOOLEAN;
      case INT32 -> org.apache.parquet.format.Type.INT32;
      case INT64 -> org.apache.parquet.format.Type.INT64;
      case FLOAT -> org.apache.parquet.format.Type.FLOAT;
      case DOUBLE -> org.apache.parquet.format.Type.DOUBLE;
      case BINARY -> org.apache.parquet.format.Type.BYTE_ARRAY;
      case FIXED, FIXED_DECIMAL -> org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
    };
  }

  private long firstDataPage() {
    Page dictionary = chunk.dictionary();
    return dictionary == null ? start : start + dictionary.bytes().length();
  }

  private Physical physical() {
    return column.leaf().physical();
  }

  private record Bounds(byte[] min, byte[] max) {
    static final Bounds NONE = new Bounds(new byte[0], new byte[0]);
  }
}
