package dev.serac.parquet.splice;

import dev.serac.parquet.column.ColumnBuffer;
import dev.serac.parquet.column.Leaf;
import dev.serac.parquet.page.Chunk;
import dev.serac.parquet.page.Page;
import dev.serac.parquet.page.PageBytes;
import dev.serac.parquet.page.PageDecoder;
import dev.serac.parquet.select.RowGroup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;

/**
 * A chunk of an old file, cut into its pages.
 *
 * @param rowsSpanPages whether a page begins inside a row, as some writers allow in a list
 */
record StoredChunk(Chunk chunk, boolean rowsSpanPages) {

  /** Reads the page headers, and only where a list has no offset index, the pages. */
  static StoredChunk read(RowGroup group, Leaf leaf, PageBytes bytes) throws IOException {
    ColumnChunkMetaData metadata = group.chunk(leaf.descriptor());
    Page dictionary = null;
    List<Page> pages = new ArrayList<>();
    long entries = 0;
    for (int at = 0; entries < metadata.getValueCount(); ) {
      Page page = pageAt(bytes, at);
      at += page.bytes().length();
      if (page.header().type == PageType.DICTIONARY_PAGE) {
        dictionary = page;
      } else if (page.entries() > 0) {
        pages.add(page);
        entries += page.entries();
      }
    }
    Chunk chunk = new Chunk(leaf, metadata.getCodec(), dictionary, pages);
    StoredChunk stored =
        leaf.maxRepetition() == 0 ? new StoredChunk(chunk, false) : countRows(chunk, group);
    if (stored.chunk.rows() != group.rowCount()) {
      throw new IOException(
          "column %s has %d rows of %d".formatted(leaf, stored.chunk.rows(), group.rowCount()));
    }
    return stored;
  }

  private static Page pageAt(PageBytes chunk, int offset) throws IOException {
    HeaderStream stream = new HeaderStream(chunk, offset);
    PageHeader header = Util.readPageHeader(stream);
    long end = (long) stream.position() + header.compressed_page_size;
    if (header.compressed_page_size < 0 || end > chunk.length()) {
      throw new IOException("a page runs past the end of its column");
    }
    PageBytes bytes = chunk.slice(offset, (int) end - offset);
    return new Page(header, bytes, Page.entries(header), null, Page.Origin.COPIED_INEXACT);
  }

  private static StoredChunk countRows(Chunk chunk, RowGroup group) throws IOException {
    List<PageLocation> locations = group.pageLocations(chunk.leaf().descriptor());
    PageDecoder decoder = new PageDecoder(chunk);
    List<Page> pages = new ArrayList<>();
    boolean rowsSpanPages = false;
    for (Page page : chunk.pages()) {
      int next = pages.size() + 1;
      if (locations.size() == chunk.pages().size()) {
        long end = next < locations.size() ? locations.get(next).first_row_index : group.rowCount();
        pages.add(page.withRows((int) (end - locations.get(next - 1).first_row_index)));
      } else {
        ColumnBuffer rows = decoder.stored(page);
        rowsSpanPages |= !rows.beginsWithRow();
        pages.add(page.withRows(rows.rows()));
      }
    }
    return new StoredChunk(chunk.withPages(pages), rowsSpanPages);
  }
}
