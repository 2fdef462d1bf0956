package dev.serac.parquet.select;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.parquet.page.PageDecompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Turns the stored pages of one chunk into pages that Spark's decoder reads correctly. */
final class PageUnpacker {
  private static final int MAX_PAGE_BYTES = 1 << 30;

  /** Some writers understate the size of a chunk, so a page this small is always believed. */
  private static final int PLAUSIBLE_PAGE_BYTES = 16 << 20;

  private final ColumnDescriptor column;
  private final CompressionCodecName codec;
  private final long maxPageBytes;
  private final PageDecompressor decompressor;
  private byte[] plain = new byte[0];
  private boolean passedPlainValues;

  PageUnpacker(ColumnDescriptor column, ColumnChunkMetaData chunk, PageDecompressor decompressor) {
    this.column = column;
    this.codec = chunk.getCodec();
    this.maxPageBytes =
        Math.min(MAX_PAGE_BYTES, Math.max(PLAUSIBLE_PAGE_BYTES, chunk.getTotalUncompressedSize()));
    this.decompressor = decompressor;
  }

  /** Zero for a page that holds no data. */
  static int valueCount(PageHeader header) {
    if (header.isSetData_page_header()) {
      return header.data_page_header.num_values;
    }
    return header.isSetData_page_header_v2() ? header.data_page_header_v2.num_values : 0;
  }

  DictionaryPage dictionary(PageHeader header, byte[] stored) throws IOException {
    // Not the shared buffer: the decoder keeps pointing into a dictionary.
    byte[] entries = new byte[checked(header.uncompressed_page_size)];
    decompressor.decompress(
        codec, ByteBuffer.wrap(stored, 0, header.compressed_page_size), ByteBuffer.wrap(entries));
    if (header.dictionary_page_header.num_values > entries.length) {
      throw new IOException("one of its dictionaries claims more entries than it has bytes");
    }
    return new DictionaryPage(
        BytesInput.from(entries),
        header.dictionary_page_header.num_values,
        encoding(header.dictionary_page_header.encoding));
  }

  DataPage data(PageHeader header, byte[] stored, long firstRow) throws IOException {
    if (valueCount(header) < 0) {
      throw new IOException("one of its pages claims to have " + valueCount(header) + " values");
    }
    return header.isSetData_page_header_v2()
        ? version2(header, stored, firstRow)
        : version1(header, stored, firstRow);
  }

  private DataPage version1(PageHeader header, byte[] stored, long firstRow) throws IOException {
    DataPageHeader page = header.data_page_header;
    int length = header.uncompressed_page_size;
    decompress(codec, stored, 0, header.compressed_page_size, length);
    ByteBuffer levels = ByteBuffer.wrap(plain, 0, length).order(ByteOrder.LITTLE_ENDIAN);
    int valuesStart = 0;
    for (int maxLevel :
        new int[] {column.getMaxRepetitionLevel(), column.getMaxDefinitionLevel()}) {
      if (maxLevel > 0) {
        int from = valuesStart + Integer.BYTES;
        valuesStart = from + levels.getInt(valuesStart);
        Levels.requireCount(plain, from, Math.min(valuesStart, length), maxLevel, page.num_values);
      }
    }
    Body body = body(encoding(page.encoding), valuesStart, length);
    return new DataPageV1(
        body.bytes,
        page.num_values,
        length,
        firstRow,
        -1,
        null,
        encoding(page.repetition_level_encoding),
        encoding(page.definition_level_encoding),
        body.encoding);
  }

  private DataPage version2(PageHeader header, byte[] stored, long firstRow) throws IOException {
    DataPageHeaderV2 page = header.data_page_header_v2;
    int repetition = page.repetition_levels_byte_length;
    int levels = repetition + page.definition_levels_byte_length;
    Levels.requireCount(stored, 0, repetition, column.getMaxRepetitionLevel(), page.num_values);
    Levels.requireCount(
        stored, repetition, levels, column.getMaxDefinitionLevel(), page.num_values);
    int length = header.uncompressed_page_size - levels;
    CompressionCodecName used = page.is_compressed ? codec : CompressionCodecName.UNCOMPRESSED;
    decompress(used, stored, levels, header.compressed_page_size - levels, length);
    Body body = body(encoding(page.encoding), 0, length);
    return DataPageV2.uncompressed(
        page.num_rows,
        page.num_nulls,
        page.num_values,
        firstRow,
        BytesInput.from(stored, 0, repetition),
        BytesInput.from(stored, repetition, levels - repetition),
        body.encoding,
        body.bytes,
        null);
  }

  private void decompress(CompressionCodecName used, byte[] stored, int from, int size, int length)
      throws IOException {
    if (plain.length < checked(length)) {
      plain = new byte[length + length / 8];
    }
    decompressor.decompress(
        used, ByteBuffer.wrap(stored, from, size), ByteBuffer.wrap(plain, 0, length));
  }

  private record Body(BytesInput bytes, Encoding encoding) {}

  /** The decompressed bytes, whose values begin at {@code start}. */
  private Body body(Encoding encoding, int start, int end) throws IOException {
    if (encoding.usesDictionary() && passedPlainValues) {
      // Spark would take the plain values of the same batch for dictionary ids, in silence.
      throw new SeracException(
          ErrorCode.UNSUPPORTED,
          "column " + column + " returns to its dictionary after leaving it");
    }
    Body body =
        PlainValues.isNeededFor(encoding)
            ? new Body(
                BytesInput.from(PlainValues.rewrite(column, encoding, plain, start, end)),
                Encoding.PLAIN)
            : new Body(BytesInput.from(plain, 0, end), encoding);
    passedPlainValues |= body.encoding == Encoding.PLAIN && body.bytes.size() > start;
    return body;
  }

  private int checked(int length) throws IOException {
    if (length < 0 || length > maxPageBytes) {
      throw new IOException("one of its pages claims to have " + length + " bytes");
    }
    return length;
  }

  private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
    return Encoding.valueOf(stored.name());
  }
}
