package dev.serac.parquet.select;

import dev.serac.parquet.select.MetadataCache.Sized;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.PrimitiveIterator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.hadoop.metadata.IndexReference;
import org.jspecify.annotations.Nullable;

/** A row group of an open file. A choice of its rows is a {@link BitSet} that counts from zero. */
public final class RowGroup {
  final ParquetFile file;
  private final BlockMetaData block;
  private final long firstPosition;

  RowGroup(ParquetFile file, BlockMetaData block, long firstPosition) {
    this.file = file;
    this.block = block;
    this.firstPosition = firstPosition;
  }

  /** The position in the file of this group's first row. */
  public long firstPosition() {
    return firstPosition;
  }

  public int rowCount() {
    return Math.toIntExact(block.getRowCount());
  }

  public long start() {
    return block.getStartingPos();
  }

  /**
   * The rows that belong to a range of the file's bytes, as if each row took an equal share of the
   * group. Ranges that tile a file share out its rows, so one large group can keep several tasks
   * busy. Where the columns cannot be entered in the middle, the group goes with its first byte.
   */
  public BitSet rowsIn(ByteRange range, List<ColumnDescriptor> columns) {
    int from = rowAt(range.start());
    int to = rowAt(range.end());
    if (from < to && to - from < rowCount() && !canSkipRows(columns)) {
      to = from == 0 ? rowCount() : from;
    }
    BitSet rows = new BitSet();
    rows.set(from, to);
    return rows;
  }

  private int rowAt(long offset) {
    double share = (offset - start()) / (double) Math.max(1, block.getCompressedSize());
    return (int) Math.ceil(Math.max(0, Math.min(1, share)) * rowCount());
  }

  /**
   * Without an offset index, only the levels inside a repeated column's pages say where rows are.
   */
  public boolean canSkipRows(List<ColumnDescriptor> columns) {
    return columns.stream()
        .allMatch(
            c -> c.getMaxRepetitionLevel() == 0 || chunk(c).getOffsetIndexReference() != null);
  }

  public long uncompressedBytes(List<ColumnDescriptor> columns) {
    return columns.stream().mapToLong(column -> chunk(column).getTotalUncompressedSize()).sum();
  }

  /** Where the dictionaries and the pages are that hold these rows. */
  public List<ByteRange> byteRanges(List<ColumnDescriptor> columns, BitSet rows)
      throws IOException {
    boolean all = rows.cardinality() == rowCount();
    if (!all) {
      prefetchIndexes(List.of(), columns);
    }
    List<ByteRange> ranges = new ArrayList<>();
    for (ColumnDescriptor column : columns) {
      ColumnChunkMetaData chunk = chunk(column);
      long start = chunk.getStartingPos();
      List<PageLocation> pages = all ? List.of() : pageLocations(column);
      if (pages.isEmpty()) {
        ranges.add(new ByteRange(start, start + chunk.getTotalSize()));
        continue;
      }
      ranges.add(new ByteRange(start, pages.get(0).offset));
      for (int i = 0; i < pages.size(); i++) {
        PageLocation page = pages.get(i);
        if (anyIn(rows, page.first_row_index, endRow(pages, i))) {
          ranges.add(new ByteRange(page.offset, page.offset + page.compressed_page_size));
        }
      }
    }
    return ranges;
  }

  /** The pages that hold these rows. Unless they are all rows, {@link #canSkipRows} must hold. */
  public PageReadStore pages(BitSet rows) {
    int selected = rows.cardinality();
    BitSet subset = selected == rowCount() ? null : rows;
    return new PageReadStore() {
      @Override
      public PageReader getPageReader(ColumnDescriptor column) {
        return new ChunkPages(RowGroup.this, column, subset);
      }

      @Override
      public long getRowCount() {
        return selected;
      }

      @Override
      public Optional<PrimitiveIterator.OfLong> getRowIndexes() {
        return subset == null ? Optional.empty() : Optional.of(new RowIndexes(subset));
      }
    };
  }

  public ColumnChunkMetaData chunk(ColumnDescriptor column) {
    Integer ordinal = file.footer.chunkOrdinals().get(List.of(column.getPath()));
    if (ordinal == null) {
      throw new IllegalArgumentException("The file has no column " + column);
    }
    return block.getColumns().get(ordinal);
  }

  /** Empty if the chunk has no offset index. */
  public List<PageLocation> pageLocations(ColumnDescriptor column) throws IOException {
    IndexReference reference = chunk(column).getOffsetIndexReference();
    return reference == null
        ? List.of()
        : index(reference, OffsetIndex.class, Util::readOffsetIndex).page_locations;
  }

  public @Nullable ColumnIndex columnIndex(ColumnDescriptor column) throws IOException {
    IndexReference reference = chunk(column).getColumnIndexReference();
    return reference == null ? null : index(reference, ColumnIndex.class, Util::readColumnIndex);
  }

  /** Asks for the indexes that are not cached in one go, rather than in a request each. */
  public void prefetchIndexes(List<ColumnDescriptor> filtered, List<ColumnDescriptor> read) {
    if (!file.isRemote()) {
      return;
    }
    List<ByteRange> ranges = new ArrayList<>();
    for (ColumnDescriptor column : filtered) {
      addIfMissing(chunk(column).getColumnIndexReference(), ranges);
      addIfMissing(chunk(column).getOffsetIndexReference(), ranges);
    }
    read.forEach(column -> addIfMissing(chunk(column).getOffsetIndexReference(), ranges));
    file.prefetch(ranges);
  }

  /** The row after the last one of a page. */
  int endRow(List<PageLocation> pages, int page) {
    return page + 1 < pages.size() ? (int) pages.get(page + 1).first_row_index : rowCount();
  }

  static boolean anyIn(BitSet rows, long from, long to) {
    int next = rows.nextSetBit((int) from);
    return next >= 0 && next < to;
  }

  private void addIfMissing(@Nullable IndexReference index, List<ByteRange> ranges) {
    if (index != null && MetadataCache.find(file.id, index.getOffset(), Object.class) == null) {
      ranges.add(new ByteRange(index.getOffset(), index.getOffset() + index.getLength()));
    }
  }

  private interface Parser<T> {
    T parse(InputStream thrift) throws IOException;
  }

  private <T> T index(IndexReference at, Class<T> type, Parser<T> parser) throws IOException {
    return MetadataCache.get(
        file.id,
        at.getOffset(),
        type,
        () ->
            new Sized<>(
                parser.parse(
                    new ByteArrayInputStream(file.bytes.read(at.getOffset(), at.getLength()))),
                (long) at.getLength() * MetadataCache.PARSED_GROWTH));
  }

  /** Goes run by run, because the decoder walks every chosen row once for each column. */
  private static final class RowIndexes implements PrimitiveIterator.OfLong {
    private final BitSet rows;
    private int next;
    private int runEnd;

    RowIndexes(BitSet rows) {
      this.rows = rows;
      startRun();
    }

    @Override
    public boolean hasNext() {
      return next >= 0;
    }

    @Override
    public long nextLong() {
      int row = next++;
      if (next == runEnd) {
        startRun();
      }
      return row;
    }

    private void startRun() {
      next = rows.nextSetBit(runEnd);
      runEnd = next < 0 ? 0 : rows.nextClearBit(next);
    }
  }
}
