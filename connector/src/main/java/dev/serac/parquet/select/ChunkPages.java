package dev.serac.parquet.select;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.jspecify.annotations.Nullable;

/**
 * Walks one column chunk, and reads only the pages that hold a chosen row. A data page is valid
 * until the next one is asked for.
 */
final class ChunkPages implements PageReader {
  private final RowGroup group;
  private final FileBytes bytes;
  private final ColumnDescriptor column;
  private final ColumnChunkMetaData chunk;
  private final @Nullable BitSet rows;
  private final PageUnpacker unpacker;
  private byte[] stored = new byte[0];
  private @Nullable List<PageLocation> locations;
  private long offset;
  private int nextPage;
  private long valuesPassed;

  /** Null rows are all rows. */
  ChunkPages(RowGroup group, ColumnDescriptor column, @Nullable BitSet rows) {
    this.group = group;
    this.bytes = group.file.bytes;
    this.column = column;
    this.chunk = group.chunk(column);
    this.rows = rows;
    this.unpacker = new PageUnpacker(column, chunk, group.file.decompressor);
    this.offset = chunk.getStartingPos();
    if (column.getMaxRepetitionLevel() == 0 && chunk.getValueCount() != group.rowCount()) {
      throw new UncheckedIOException(
          new IOException(
              "column %s has %d rows of %d"
                  .formatted(chunk.getPath(), chunk.getValueCount(), group.rowCount())));
    }
  }

  @Override
  public long getTotalValueCount() {
    return chunk.getValueCount();
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    try {
      long start = chunk.getStartingPos();
      if (!locations().isEmpty() && locations().get(0).offset == start) {
        return null;
      }
      offset = start;
      PageHeader header = readHeader();
      if (header.type != PageType.DICTIONARY_PAGE) {
        offset = start;
        return null;
      }
      return unpacker.dictionary(header, readBody(header));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable DataPage readPage() {
    try {
      DataPage page = rows == null || locations().isEmpty() ? nextInSequence() : nextByIndex(rows);
      if (page == null && column.getMaxRepetitionLevel() == 0) {
        // The decoder asks for a flat column's page only when it needs rows, and would make them
        // up.
        throw new IOException("column " + chunk.getPath() + " has fewer rows than its row group");
      }
      return page;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable DataPage nextByIndex(BitSet chosen) throws IOException {
    List<PageLocation> pages = locations();
    while (nextPage < pages.size()) {
      PageLocation page = pages.get(nextPage);
      if (RowGroup.anyIn(chosen, page.first_row_index, group.endRow(pages, nextPage++))) {
        offset = page.offset;
        PageHeader header = readHeader();
        return unpacker.data(header, readBody(header), page.first_row_index);
      }
    }
    return null;
  }

  private @Nullable DataPage nextInSequence() throws IOException {
    while (valuesPassed < chunk.getValueCount()) {
      PageHeader header = readHeader();
      // Rows are only ever chosen here in columns that have one value for each.
      long firstRow = valuesPassed;
      valuesPassed += PageUnpacker.valueCount(header);
      if (valuesPassed > firstRow
          && (rows == null || RowGroup.anyIn(rows, firstRow, valuesPassed))) {
        return unpacker.data(header, readBody(header), firstRow);
      }
      offset += header.compressed_page_size;
    }

    return null;
  }

  private List<PageLocation> locations() throws IOException {
    if (locations == null) {
      locations = rows == null ? List.of() : group.pageLocations(column);
    }
    return locations;
  }

  private PageHeader readHeader() throws IOException {
    FileBytes.Cursor cursor = bytes.cursor(offset);
    PageHeader header = Util.readPageHeader(cursor);
    offset = cursor.position();
    bytes.checkInFile(offset, header.compressed_page_size);
    return header;
  }

  private byte[] readBody(PageHeader header) throws IOException {
    int length = header.compressed_page_size;
    if (stored.length < length) {
      stored = new byte[length + length / 8];
    }
    bytes.read(offset, stored, length);
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(stored, 0, length);
      if ((int) checksum.getValue() != header.crc) {
        throw new IOException(
            "the checksum of the page at "
                + offset
                + " in column "
                + chunk.getPath()
                + " is wrong");
      }
    }
    offset += length;
    group.file.pagesRead++;
    return stored;
  }
}
