package dev.serac.parquet.encode;

import dev.serac.parquet.FileLayout;
import dev.serac.parquet.ParquetSettings;
import dev.serac.parquet.column.ColumnBuffer;
import dev.serac.parquet.page.Chunk;
import dev.serac.storage.OutputFile;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Writes one Parquet file from rows, and from the row groups of other files. It holds the row group
 * in progress, compressed, and one page of each column as plain values.
 */
public final class FileEncoder {
  /** The most that plain values may take. Beyond it, a very wide table gets shorter pages. */
  private static final long MAX_BUFFERED_BYTES = 48 << 20;

  /** Keeps row numbers in an int even where rows take next to no space. */
  private static final long MAX_GROUP_ROWS = 100_000_000;

  private static final int MAX_ROWS_BETWEEN_CHECKS = 512;
  private static final int CHECKS_PER_LIMIT = 8;

  private final ParquetSettings settings;
  private final FileAssembler assembler;
  private final List<ChunkEncoder> columns;
  private long groupRows;
  private int rowsBetweenChecks = 1;
  private int rowsUntilCheck = 1;
  private long bufferedAtCheck;
  private long estimatedAtCheck;
  private long bytesPerRow;
  private long heapBytes;

  public FileEncoder(OutputFile file, FileLayout layout) {
    this.settings = layout.settings();
    this.assembler = new FileAssembler(file, layout);
    this.columns = layout.columns().stream().map(ChunkEncoder::new).toList();
  }

  /** One for each leaf. Add rows to all of them, then call {@link #endRows}. */
  public List<ColumnBuffer> buffers() {
    return columns.stream().map(ChunkEncoder::buffer).toList();
  }

  /** The most rows that may be added at once. */
  public int rowsWanted() {
    return rowsUntilCheck;
  }

  public void endRows(int count) {
    rowsUntilCheck -= count;
    if (rowsUntilCheck == 0) {
      check();
    }
  }

  /**
   * Appends a row group whose chunks are in this file's layout. A small one is merged with its
   * neighbours, since every row group costs a scan some requests and a dictionary for each column.
   */
  public void append(long rows, long bytes, IntFunction<Chunk> chunks) {
    check();
    if (bytes >= settings.rowGroupBytes() / 2) {
      endRowGroup();
      assembler.addRowGroup(rows, chunks);
    } else {
      for (int i = 0; i < columns.size(); i++) {
        columns.get(i).append(chunks.apply(i));
      }
      groupRows += rows;
    }
    check();
  }

  /** About how long the file would be if it were finished now. */
  public long estimatedLength() {
    return assembler.length() + estimatedAtCheck + rowsSinceCheck() * bytesPerRow;
  }

  /** About how much of the heap is held. */
  public long heapBytes() {
    return heapBytes;
  }

  /** Of the row groups that have ended, the bytes of the pages that came from other files. */
  public long copiedBytes() {
    return assembler.copiedBytes();
  }

  /** Frees the heap by ending the row group before it is full. */
  public void flush() {
    check();
    endRowGroup();
    check();
  }

  public EncodedFile finish() {
    groupRows += rowsSinceCheck();
    endRowGroup();
    return assembler.finish();
  }

  private int rowsSinceCheck() {
    return rowsBetweenChecks - rowsUntilCheck;
  }

  /** Ends the pages and the row group that are full, and plans when to look again. */
  private void check() {
    int rows = rowsSinceCheck();
    groupRows += rows;
    long rawBytesPerRow = Math.max(1, (bufferedBytes() - bufferedAtCheck) / Math.max(1, rows));
    if (rows > 0) {
      bytesPerRow = Math.max(0, estimatedBytes() - estimatedAtCheck) / rows;
    }

    long groupBytes = 0;
    for (ChunkEncoder column : columns) {
      column.cutIfFull();
      groupBytes += column.encodedBytes(settings.sizesRowGroupsUncompressed());
    }
    long buffered = bufferedBytes();
    if (groupBytes + buffered >= settings.rowGroupBytes() || groupRows >= MAX_GROUP_ROWS) {
      endRowGroup();
    } else if (buffered >= MAX_BUFFERED_BYTES) {
      columns.forEach(ChunkEncoder::cut);
    }

    // A wide row is spread over many pages. If one of them overshoots all the same, it is split.
    long pageBytes = settings.pages().maxBytes() * (columns.size() / 16 + 1L);
    long smallestLimit =
        Math.min(Math.min(pageBytes, MAX_BUFFERED_BYTES), settings.rowGroupBytes());
    long next =
        Math.min(MAX_ROWS_BETWEEN_CHECKS, smallestLimit / CHECKS_PER_LIMIT / rawBytesPerRow);
    next = Math.min(next, groupRows);
    heapBytes = 0;
    for (ChunkEncoder column : columns) {
      next = Math.min(next, settings.pages().maxRows() - column.buffer().rows());
      heapBytes += column.heapBytes();
    }
    rowsBetweenChecks = (int) Math.max(1, next);
    rowsUntilCheck = rowsBetweenChecks;
    bufferedAtCheck = bufferedBytes();
    estimatedAtCheck = estimatedBytes();
  }

  private void endRowGroup() {
    if (groupRows > 0) {
      assembler.addRowGroup(groupRows, i -> columns.get(i).finish());
      groupRows = 0;
    }
  }

  private long bufferedBytes() {
    long bytes = 0;
    for (ChunkEncoder column : columns) {
      bytes += column.buffer().rawBytes();
    }
    return bytes;
  }

  private long estimatedBytes() {
    long bytes = 0;
    for (ChunkEncoder column : columns) {
      bytes += column.estimatedBytes();
    }
    return bytes;
  }
}
