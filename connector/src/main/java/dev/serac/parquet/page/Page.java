package dev.serac.parquet.page;

import dev.serac.parquet.column.ValueStats;
import java.nio.ByteBuffer;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * A data or dictionary page as it lies in a file: the header, then the compressed body.
 *
 * @param rows how many rows begin in the page
 * @param stats null where the page's file did not say
 */
public record Page(
    PageHeader header, PageBytes bytes, int rows, @Nullable ValueStats stats, Origin origin) {

  public enum Origin {
    /** Encoded just now, with exact statistics. */
    ENCODED,
    /** Taken from a file, with exact statistics. */
    COPIED,
    /** Taken from a file, with bounds that may be wider than the values, or with none. */
    COPIED_INEXACT
  }

  public Page withExactStats(ValueStats exact) {
    return new Page(header, bytes, rows, exact, Origin.COPIED);
  }

  public Page withLooseStats(ValueStats loose) {
    return new Page(header, bytes, rows, loose, Origin.COPIED_INEXACT);
  }

  public Page withRows(int count) {
    return new Page(header, bytes, count, stats, origin);
  }

  /** This page in an array of its own, which outlives its file and keeps no other page alive. */
  public Page detached() {
    return new Page(header, bytes.detached(), rows, stats, origin);
  }

  public boolean isCopied() {
    return origin != Origin.ENCODED;
  }

  /** Values and nulls. */
  public int entries() {
    return entries(header);
  }

  public static int entries(PageHeader header) {
    return switch (header.type) {
      case DATA_PAGE -> header.data_page_header.num_values;
      case DATA_PAGE_V2 -> header.data_page_header_v2.num_values;
      case DICTIONARY_PAGE -> header.dictionary_page_header.num_values;
      case INDEX_PAGE -> 0;
    };
  }

  public Encoding encoding() {
    return encoding(header);
  }

  static Encoding encoding(PageHeader header) {
    if (header.type == PageType.DICTIONARY_PAGE) {
      return header.dictionary_page_header.encoding;
    }
    return header.type == PageType.DATA_PAGE
        ? header.data_page_header.encoding
        : header.data_page_header_v2.encoding;
  }

  /** Whether this data page holds dictionary ids in place of values. */
  public boolean holdsIds() {
    return encoding() == Encoding.PLAIN_DICTIONARY || encoding() == Encoding.RLE_DICTIONARY;
  }

  public int uncompressedLength() {
    return bytes.length() - header.compressed_page_size + header.uncompressed_page_size;
  }

  ByteBuffer body() {
    ByteBuffer all = bytes.read();
    return all.position(all.limit() - header.compressed_page_size);
  }
}
