package dev.serac.parquet.encode;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.serac.format.ColumnMetrics;
import dev.serac.format.Metrics;
import dev.serac.parquet.FieldMetrics;
import dev.serac.parquet.FileColumn;
import dev.serac.parquet.FileLayout;
import dev.serac.parquet.column.Physical;
import dev.serac.parquet.column.ValueStats;
import dev.serac.parquet.page.Chunk;
import dev.serac.parquet.page.Page;
import dev.serac.parquet.page.PageBytes;
import dev.serac.storage.OutputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** Lays finished chunks out as a file, with bloom filters, page indexes, footer and metrics. */
public final class FileAssembler {
  private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

  private final OutputFile file;
  private final List<FileColumn> columns;
  private final FileMetaData footer;
  private final List<Indexes> indexes = new ArrayList<>();
  private final ValueStats[] stats;
  private final long[] sizes;
  private long copiedBytes;

  private record Indexes(ColumnChunk entry, Optional<ColumnIndex> bounds, OffsetIndex offsets) {}

  private record PendingFilter(ColumnMetaData entry, PageBytes bytes) {}

  public FileAssembler(OutputFile file, FileLayout layout) {
    this.file = file;
    this.columns = layout.columns();
    this.footer = layout.newFooter();
    this.stats = new ValueStats[columns.size()];
    this.sizes = new long[columns.size()];
    Arrays.fill(stats, ValueStats.EMPTY);
    file.write(MAGIC, 0, MAGIC.length);
  }

  public long length() {
    return file.position();
  }

  public long copiedBytes() {
    return copiedBytes;
  }

  /** Asks for each column's chunk in turn, and is done with it before it asks for the next. */
  public void addRowGroup(long rows, IntFunction<Chunk> chunks) {
    long start = file.position();
    RowGroup group = new RowGroup(new ArrayList<>(), 0, rows).setFile_offset(start);
    List<PendingFilter> filters = new ArrayList<>();
    try {
      for (int i = 0; i < columns.size(); i++) {
        Chunk chunk = ExactStats.complete(chunks.apply(i), columns.get(i));
        if (chunk.rows() != rows) {
          throw new IllegalStateException(
              "Column " + chunk.leaf() + " has " + chunk.rows() + " rows of " + rows);
        }
        ColumnChunk entry = write(chunk, i);
        group.addToColumns(entry);
        group.setTotal_byte_size(group.total_byte_size + entry.meta_data.total_uncompressed_size);
        BloomFilters.of(chunk, columns.get(i))
            .ifPresent(bytes -> filters.add(new PendingFilter(entry.meta_data, bytes)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + file.location(), e);
    }
    footer.addToRow_groups(group.setTotal_compressed_size(file.position() - start));
    footer.setNum_rows(footer.num_rows + rows);
    for (PendingFilter filter : filters) {
      filter.entry.setBloom_filter_offset(file.position());
      filter.entry.setBloom_filter_length(filter.bytes.length());
      filter.bytes.writeTo(file);
    }
  }

  /** Writes the end of the file, and closes it. */
  public EncodedFile finish() {
    try {
      writeIndexes();
      long start = file.position();
      Util.writeFileMetaData(footer, file);
      BytesUtils.writeIntLittleEndian(file, lengthSince(start));
      file.write(MAGIC);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + file.location(), e);
    }
    file.close();
    List<Long> offsets = footer.row_groups.stream().map(group -> group.file_offset).toList();
    return new EncodedFile(
        file.location(), footer.num_rows, file.position(), metrics(), offsets, copiedBytes);
  }

  private ColumnChunk write(Chunk chunk, int index) {
    FileColumn column = columns.get(index);
    ChunkMetadata metadata = new ChunkMetadata(column, chunk, file.position());
    List<PageBytes> ranges = new ArrayList<>();
    for (Page page : chunk.allPages()) {
      ranges.add(page.bytes());
      copiedBytes += page.isCopied() ? page.bytes().length() : 0;
    }
    PageBytes.writeAll(ranges, file);

    ValueStats chunkStats = metadata.stats();
    ColumnChunk entry = new ColumnChunk(0).setMeta_data(metadata.footerEntry(chunkStats));
    indexes.add(new Indexes(entry, metadata.columnIndex(), metadata.offsetIndex()));
    stats[index] = stats[index].merge(chunkStats, column.leaf().physical());
    sizes[index] += entry.meta_data.total_compressed_size;
    return entry;
  }

  private void writeIndexes() throws IOException {
    for (Indexes chunk : indexes) {
      if (chunk.bounds.isPresent()) {
        long start = file.position();
        Util.writeColumnIndex(chunk.bounds.get(), file);
        chunk.entry.setColumn_index_offset(start).setColumn_index_length(lengthSince(start));
      }
    }
    for (Indexes chunk : indexes) {
      long start = file.position();
      Util.writeOffsetIndex(chunk.offsets, file);
      chunk.entry.setOffset_index_offset(start).setOffset_index_length(lengthSince(start));
    }
  }

  private int lengthSince(long start) {
    return Math.toIntExact(file.position() - start);
  }

  private Metrics metrics() {
    Map<Integer, Long> fieldSizes = new HashMap<>();
    Map<Integer, ColumnMetrics> metrics = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      FileColumn column = columns.get(i);
      if (column.settings().metrics().hasCounts()) {
        // A variant's two leaves have the same nulls, and their sizes add up.
        long size = fieldSizes.merge(column.field().id(), sizes[i], Long::sum);
        metrics.put(column.field().id(), metrics(column, size, stats[i]));
      }
    }
    return new Metrics(metrics);
  }

  private ColumnMetrics metrics(FileColumn column, long size, ValueStats values) {
    if (column.leaf().maxRepetition() > 0) {
      return FieldMetrics.sizeOnly(size);
    }
    Physical physical = column.leaf().physical();
    ColumnMetrics exact =
        new ColumnMetrics(
            size,
            footer.num_rows,
            values.nulls(),
            physical.isFloatingPoint() ? Long.valueOf(values.nans()) : null,
            FieldMetrics.bound(column.type(), physical, column.hasBounds() ? values.min() : null),
            FieldMetrics.bound(column.type(), physical, column.hasBounds() ? values.max() : null));
    return FieldMetrics.under(column.settings().metrics(), column.type(), exact);
  }
}
