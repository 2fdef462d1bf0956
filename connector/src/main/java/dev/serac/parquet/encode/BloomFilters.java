package dev.serac.parquet.encode;

import dev.serac.parquet.ColumnSettings.Bloom;
import dev.serac.parquet.FileColumn;
import dev.serac.parquet.column.Physical;
import dev.serac.parquet.page.Chunk;
import dev.serac.parquet.page.Page;
import dev.serac.parquet.page.PageBytes;
import dev.serac.parquet.page.PageDecoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.BitSet;
import java.util.Optional;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;

/** A chunk keeps its bloom filter only while all its values stay. Others are built from pages. */
final class BloomFilters {
  private static final int BLOCK_BYTES = 32;
  private static final int BITS_PER_VALUE = 8;

  private BloomFilters() {}

  /** The filter with its header, unless none is wanted or a dictionary does its job. */
  static Optional<PageBytes> of(Chunk chunk, FileColumn column) throws IOException {
    Bloom settings = column.settings().bloom();
    if (settings == null
        || column.leaf().physical() == Physical.BOOLEAN
        || chunk.pages().stream().allMatch(Page::holdsIds)) {
      return Optional.empty();
    }
    if (chunk.bloomFilter() != null) {
      return Optional.of(chunk.bloomFilter());
    }
    BloomFilter filter = new BlockSplitBloomFilter(new byte[initialBytes(settings, chunk)]);
    PageDecoder decoder = new PageDecoder(chunk);
    if (chunk.dictionary() != null) {
      decoder.dictionary().entries().addTo(filter);
    }
    for (Page page : chunk.pages()) {
      if (!page.holdsIds()) {
        decoder.stored(page).values().addTo(filter);
      }
    }
    if (isAdaptive(settings)) {
      filter = shrunk(filter, settings.falsePositiveRate());
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(filter.getBitsetSize() + BLOCK_BYTES);
    Util.writeBloomFilterHeader(ParquetMetadataConverter.toBloomFilterHeader(filter), bytes);
    filter.writeTo(bytes);
    return Optional.of(PageBytes.of(bytes.toByteArray()));
  }

  private static boolean isAdaptive(Bloom settings) {
    return settings.adaptive() && settings.distinctValues() == 0;
  }

  /** A power of two, which every reader accepts. */
  private static int initialBytes(Bloom settings, Chunk chunk) {
    int bytes = Math.min(settings.maxBytes(), BlockSplitBloomFilter.UPPER_BOUND_BYTES);
    long values = isAdaptive(settings) ? chunk.entries() : settings.distinctValues();
    if (values > 0) {
      int optimal =
          BlockSplitBloomFilter.optimalNumOfBits(values, settings.falsePositiveRate()) / 8;
      bytes = Math.min(bytes, 2 * optimal - 1);
    }
    return Math.max(BLOCK_BYTES, Integer.highestOneBit(bytes));
  }

  /** Halving a filter joins neighbouring blocks, since a hash's high bits choose the block. */
  private static BloomFilter shrunk(BloomFilter filter, double falsePositiveRate)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(filter.getBitsetSize());
    filter.writeTo(bytes);
    byte[] bits = bytes.toByteArray();
    while (bits.length > BLOCK_BYTES) {
      byte[] half = new byte[bits.length / 2];
      for (int i = 0; i < half.length; i++) {
        int from = i + i / BLOCK_BYTES * BLOCK_BYTES;
        half[i] = (byte) (bits[from] | bits[from + BLOCK_BYTES]);
      }
      double density = BitSet.valueOf(half).cardinality() / (8.0 * half.length);
      if (Math.pow(density, BITS_PER_VALUE) > falsePositiveRate) {
        break;
      }
      bits = half;
    }
    return new BlockSplitBloomFilter(bits);
  }
}
