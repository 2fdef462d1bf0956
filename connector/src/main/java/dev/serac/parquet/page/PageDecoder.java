package dev.serac.parquet.page;

import com.github.luben.zstd.ZstdException;
import dev.serac.parquet.column.BinaryVector;
import dev.serac.parquet.column.ColumnBuffer;
import dev.serac.parquet.column.Dictionary;
import dev.serac.parquet.column.Leaf;
import dev.serac.parquet.column.NumberVector;
import dev.serac.parquet.column.SparseLevels;
import dev.serac.parquet.column.ValueStats;
import dev.serac.parquet.column.Vector;
import dev.serac.parquet.column.Words;
import java.io.IOException;
import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the pages of one chunk, of either version and in any encoding. A damaged page throws
 * {@link ParquetDecodingException}.
 */
public final class PageDecoder {
  /** Ids can stand for far more bytes than they take, so they are looked up in pieces. */
  private static final int LOOKUP_BYTES = 4 << 20;

  private final Leaf leaf;
  private final CompressionCodecName codec;
  private final @Nullable Page dictionaryPage;
  private @Nullable Dictionary dictionary;

  public PageDecoder(Chunk chunk) {
    this.leaf = chunk.leaf();
    this.codec = chunk.codec();
    this.dictionaryPage = chunk.dictionary();
  }

  /** The chunk's dictionary, decoded once. The caller may add entries. */
  public Dictionary dictionary() {
    if (dictionary == null) {
      Page page = dictionaryPage;
      if (page == null) {
        throw new ParquetDecodingException("column " + leaf + " has ids but no dictionary");
      }
      dictionary = new Dictionary(checked(() -> plain(decompress(page), 0, page.entries())));
    }
    return dictionary;
  }

  /** The page's rows as it stores them: values, or ids if it {@link Page#holdsIds()}. */
  public ColumnBuffer stored(Page page) {
    return checked(() -> decode(page));
  }

  /** Hands over the page's rows as values, in one or more pieces. */
  public void forEachPiece(Page page, Consumer<ColumnBuffer> consumer) {
    ColumnBuffer rows = stored(page);
    if (!page.holdsIds()) {
      consumer.accept(rows);
      return;
    }
    for (ColumnBuffer ids : rows.split((int) (lookedUpBytes(rows) / LOOKUP_BYTES) + 1)) {
      consumer.accept(ids.withValues(dictionary().entries().select((NumberVector) ids.values())));
    }
  }

  /** About how many bytes the values of these ids take. */
  public long lookedUpBytes(ColumnBuffer ids) {
    Vector entries = dictionary().entries();
    return (long) ids.values().size() * entries.plainBytes() / Math.max(1, entries.size());
  }

  public ValueStats stats(Page page, int boundBytes) {
    ColumnBuffer rows = stored(page);
    return page.holdsIds()
        ? checked(() -> dictionary().stats(rows, boundBytes))
        : rows.stats(boundBytes);
  }

  private ColumnBuffer decode(Page page) throws IOException {
    byte[] body = decompress(page);
    int limit = body.length - Words.SLACK;
    int count = page.entries();
    int max = leaf.maxDefinition();
    int repetitionsStart;
    int repetitionsEnd;
    int definitionsStart;
    int definitionsEnd;
    DataPageHeaderV2 version2 = page.header().data_page_header_v2;
    if (version2 != null) {
      repetitionsStart = 0;
      repetitionsEnd = version2.repetition_levels_byte_length;
      definitionsStart = repetitionsEnd;
      definitionsEnd = definitionsStart + version2.definition_levels_byte_length;
    } else {
      boolean repeated = leaf.maxRepetition() > 0;
      if (max > 0 && page.header().data_page_header.definition_level_encoding != Encoding.RLE) {
        throw new IOException("its levels are not run-length encoded");
      }
      repetitionsStart = repeated ? Integer.BYTES : 0;
      repetitionsEnd = repeated ? repetitionsStart + Words.intAt(body, 0) : 0;
      definitionsStart = max > 0 ? repetitionsEnd + Integer.BYTES : 0;
      definitionsEnd = max > 0 ? definitionsStart + Words.intAt(body, repetitionsEnd) : 0;
    }
    SparseLevels repetitions =
        levels(body, repetitionsStart, repetitionsEnd, count, 0, leaf.maxRepetition());
    SparseLevels gaps = levels(body, definitionsStart, definitionsEnd, count, max, max);

    int valueCount = count - gaps.marked();
    Vector values;
    if (page.holdsIds()) {
      int bits = valueCount == 0 ? 0 : body[definitionsEnd];
      values = NumberVector.ofIds(Hybrid.read(body, definitionsEnd + 1, limit, valueCount, bits));
    } else if (page.encoding() == Encoding.PLAIN || valueCount == 0) {
      values = plain(body, definitionsEnd, valueCount);
    } else {
      ByteBuffer encoded = ByteBuffer.wrap(body, definitionsEnd, limit - definitionsEnd);
      values = otherEncoding(page, encoded, valueCount);
    }
    return new ColumnBuffer(values, max, gaps, repetitions);
  }

  /** Each level's distance from the usual one. */
  private static SparseLevels levels(
      byte[] body, int start, int end, int count, int usual, int max) {
    int bits = Hybrid.bitsFor(max);
    if (max == 0 || Hybrid.isRunOf(usual, count, bits, body, start)) {
      return new SparseLevels();
    }
    long[] levels = Hybrid.read(body, start, end, count, bits);
    byte[] distances = new byte[count];
    for (int i = 0; i < count; i++) {
      distances[i] = (byte) Math.abs(usual - (int) levels[i]);
    }
    return new SparseLevels(distances);
  }

  private Vector plain(byte[] body, int offset, int count) {
    return leaf.physical().isNumber()
        ? NumberVector.readPlain(leaf.physical(), body, offset, count)
        : BinaryVector.readPlain(leaf, body, offset, count);
  }

  private Vector otherEncoding(Page page, ByteBuffer encoded, int count) throws IOException {
    ValuesReader reader =
        org.apache.parquet.column.Encoding.valueOf(page.encoding().name())
            .getValuesReader(leaf.descriptor(), ValuesType.VALUES);
    reader.initFromPage(page.entries(), ByteBufferInputStream.wrap(encoded.slice()));
    Vector values = leaf.newVector();
    for (int i = 0; i < count; i++) {
      if (values instanceof NumberVector numbers) {
        numbers.add(
            switch (leaf.physical()) {
              case BOOLEAN -> reader.readBoolean() ? 1 : 0;
              case INT32 -> reader.readInteger();
              case FLOAT -> Float.floatToRawIntBits(reader.readFloat());
              case DOUBLE -> Double.doubleToRawLongBits(reader.readDouble());
              default -> reader.readLong();
            });
      } else {
        ((BinaryVector) values).add(reader.readBytes().getBytesUnsafe());
      }
    }
    return values;
  }

  /** The page's body, followed by {@link Words#SLACK}. */
  private byte[] decompress(Page page) throws IOException {
    PageHeader header = page.header();
    ByteBuffer source = page.body();
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(source.duplicate());
      if ((int) checksum.getValue() != header.crc) {
        throw new IOException("its checksum is wrong");
      }
    }
    byte[] body = new byte[Math.addExact(header.uncompressed_page_size, Words.SLACK)];
    ByteBuffer target = ByteBuffer.wrap(body, 0, header.uncompressed_page_size);
    CompressionCodecName bodyCodec = codec;
    DataPageHeaderV2 version2 = header.data_page_header_v2;
    if (version2 != null) {
      int kept = version2.repetition_levels_byte_length + version2.definition_levels_byte_length;
      source.get(body, 0, kept);
      target.position(kept);
      bodyCodec = version2.is_compressed ? codec : CompressionCodecName.UNCOMPRESSED;
    }
    try (Workspace workspace = Workspace.borrow()) {
      workspace.decompressor().decompress(bodyCodec, source, target);
    }
    return body;
  }

  private <T> T checked(Decoding<T> decoding) {
    try {
      return decoding.run();
    } catch (IOException
        | ZstdException
        | IndexOutOfBoundsException
        | NegativeArraySizeException
        | BufferUnderflowException
        | BufferOverflowException e) {
      throw new ParquetDecodingException(
          "a page of column " + leaf + " cannot be decoded (" + e.getMessage() + ")", e);
    }
  }

  private interface Decoding<T> {
    T run() throws IOException;
  }
}
