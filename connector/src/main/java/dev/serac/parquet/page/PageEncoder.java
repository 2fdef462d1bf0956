package dev.serac.parquet.page;

import dev.serac.parquet.column.ColumnBuffer;
import dev.serac.parquet.column.Dictionary;
import dev.serac.parquet.column.Leaf;
import dev.serac.parquet.column.NumberVector;
import dev.serac.parquet.column.SparseLevels;
import dev.serac.parquet.column.ValueStats;
import dev.serac.parquet.column.Vector;
import dev.serac.parquet.column.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Makes the pages of one column, PLAIN or dictionary-encoded: the two that every reader knows. */
public final class PageEncoder {
  private final Leaf leaf;
  private final PageOptions options;
  private final int boundBytes;
  private final CompressionChoice valueCompression;

  /**
   * @param boundBytes how much of a long binary bound the pages' statistics keep
   */
  public PageEncoder(Leaf leaf, PageOptions options, int boundBytes) {
    this.leaf = leaf;
    this.options = options;
    this.boundBytes = boundBytes;
    this.valueCompression = new CompressionChoice(options.compression());
  }

  public Leaf leaf() {
    return leaf;
  }

  public PageOptions options() {
    return options;
  }

  public int boundBytes() {
    return boundBytes;
  }

  public Page ofValues(ColumnBuffer rows) {
    Vector values = rows.values();
    try (Workspace workspace = Workspace.borrow()) {
      byte[] body = workspace.body(maxLevelBytes(rows) + values.plainBytes());
      PageHeader header = dataHeader(rows, Encoding.PLAIN);
      int levelsEnd = writeLevels(rows, header, body);
      values.writePlain(body, levelsEnd);
      header.setUncompressed_page_size(levelsEnd + values.plainBytes());
      return seal(header, body, rows.rows(), rows.stats(boundBytes), workspace);
    }
  }

  public Page ofIds(ColumnBuffer rows, Dictionary dictionary) {
    NumberVector ids = (NumberVector) rows.values();
    int bits = dictionary.idBits();
    try (Workspace workspace = Workspace.borrow()) {
      byte[] body = workspace.body(maxLevelBytes(rows) + Hybrid.maxBytes(ids.size(), bits));
      PageHeader header =
          dataHeader(
              rows, options.version2() ? Encoding.RLE_DICTIONARY : Encoding.PLAIN_DICTIONARY);
      int at = writeLevels(rows, header, body);
      body[at++] = (byte) bits;
      header.setUncompressed_page_size(Hybrid.write(ids.array(), ids.size(), bits, body, at));
      return seal(header, body, rows.rows(), dictionary.stats(rows, boundBytes), workspace);
    }
  }

  public Page ofDictionary(Dictionary dictionary) {
    Vector entries = dictionary.entries();
    try (Workspace workspace = Workspace.borrow()) {
      byte[] body = workspace.body(entries.plainBytes());
      entries.writePlain(body, 0);
      Encoding encoding = options.version2() ? Encoding.PLAIN : Encoding.PLAIN_DICTIONARY;
      PageHeader header =
          new PageHeader(PageType.DICTIONARY_PAGE, entries.plainBytes(), 0)
              .setDictionary_page_header(new DictionaryPageHeader(entries.size(), encoding));
      return seal(header, body, 0, null, workspace);
    }
  }

  private PageHeader dataHeader(ColumnBuffer rows, Encoding encoding) {
    if (options.version2()) {
      return new PageHeader(PageType.DATA_PAGE_V2, 0, 0)
          .setData_page_header_v2(
              new DataPageHeaderV2(rows.entries(), rows.nulls(), rows.rows(), encoding, 0, 0));
    }
    return new PageHeader(PageType.DATA_PAGE, 0, 0)
        .setData_page_header(
            new DataPageHeader(rows.entries(), encoding, Encoding.RLE, Encoding.RLE));
  }

  private long maxLevelBytes(ColumnBuffer rows) {
    return 2
        * (Integer.BYTES + Hybrid.maxBytes(rows.entries(), Hybrid.bitsFor(leaf.maxDefinition())));
  }

  private int writeLevels(ColumnBuffer rows, PageHeader header, byte[] body) {
    int middle = writeLevels(rows.repetitions(), rows.entries(), 0, leaf.maxRepetition(), body, 0);
    int max = leaf.maxDefinition();
    int end = writeLevels(rows.gaps(), rows.entries(), max, max, body, middle);
    if (options.version2()) {
      header.data_page_header_v2.setRepetition_levels_byte_length(middle);
      header.data_page_header_v2.setDefinition_levels_byte_length(end - middle);
    }
    return end;
  }

  /** Writes the levels that are at these distances from the usual one. */
  private int writeLevels(
      SparseLevels distances, int count, int usual, int max, byte[] body, int offset) {
    if (max == 0) {
      return offset;
    }
    int bits = Hybrid.bitsFor(max);
    int start = options.version2() ? offset : offset + Integer.BYTES;
    int end;
    if (distances.marked() == 0) {
      end = Hybrid.writeRun(usual, count, bits, body, start);
    } else {
      long[] levels = new long[count];
      for (int i = 0; i < count; i++) {
        levels[i] = Math.abs(usual - distances.get(i));
      }
      end = Hybrid.write(levels, count, bits, body, start);
    }
    if (!options.version2()) {
      Words.putInt(body, offset, end - start);
    }
    return end;
  }

  private Page seal(
      PageHeader header, byte[] body, int rows, @Nullable ValueStats stats, Workspace workspace) {
    // A page of version 2 leaves its levels uncompressed.
    DataPageHeaderV2 version2 = header.data_page_header_v2;
    int kept =
        version2 == null
            ? 0
            : version2.repetition_levels_byte_length + version2.definition_levels_byte_length;
    try {
      int length = header.uncompressed_page_size - kept;
      ByteBuffer rest =
          header.type != PageType.DICTIONARY_PAGE && Page.encoding(header) == Encoding.PLAIN
              ? valueCompression.compress(workspace, body, kept, length)
              : workspace.compress(options.compression(), body, kept, length);
      CRC32 checksum = new CRC32();
      checksum.update(body, 0, kept);
      checksum.update(rest.duplicate());
      header.setCompressed_page_size(kept + rest.remaining()).setCrc((int) checksum.getValue());

      ByteArrayOutputStream head = new ByteArrayOutputStream();
      Util.writePageHeader(header, head);
      byte[] bytes = Arrays.copyOf(head.toByteArray(), head.size() + header.compressed_page_size);
      ByteBuffer.wrap(bytes).position(head.size()).put(body, 0, kept).put(rest);
      return new Page(header, PageBytes.of(bytes), rows, stats, Page.Origin.ENCODED);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot compress a page of " + leaf, e);
    }
  }
}
