package dev.serac.parquet.splice;

import dev.serac.format.NameMapping;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.puffin.PositionSet;
import dev.serac.parquet.FileColumn;
import dev.serac.parquet.FileLayout;
import dev.serac.parquet.ParquetErrors;
import dev.serac.parquet.column.ColumnBuffer;
import dev.serac.parquet.column.Leaf;
import dev.serac.parquet.column.NumberVector;
import dev.serac.parquet.column.ValueStats;
import dev.serac.parquet.encode.ChunkEncoder;
import dev.serac.parquet.page.Chunk;
import dev.serac.parquet.page.Page;
import dev.serac.parquet.page.PageBytes;
import dev.serac.parquet.page.PageDecoder;
import dev.serac.parquet.select.ByteRange;
import dev.serac.parquet.select.ParquetFile;
import dev.serac.parquet.select.RowGroup;
import dev.serac.parquet.select.StoredColumns;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.parquet.CorruptDeltaByteArrays;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.jspecify.annotations.Nullable;

/**
 * A data file, seen as chunks of the layout that the table writes today. A chunk whose pages cannot
 * be kept, after a change of type or codec for one, is encoded anew; the others are not decoded.
 */
public final class SourceFile implements AutoCloseable {
  /** Below this, one read of a whole chunk is cheaper than one for each page header. */
  private static final int SMALL_CHUNK_BYTES = 128 << 10;

  private final ParquetFile file;
  private final ManifestEntry entry;
  private final FileLayout layout;
  private final List<LeafSource> sources;
  private final List<ColumnDescriptor> storedColumns;
  private final List<RowGroup> groups;
  private @Nullable Fallback reencodingReason;

  /** Takes the file over, unless it throws. */
  SourceFile(
      ParquetFile file,
      ManifestEntry entry,
      FileLayout layout,
      NameMapping mapping,
      Set<Integer> partitionSourceIds)
      throws Unspliceable {
    this.file = file;
    this.entry = entry;
    this.layout = layout;
    this.groups = file.rowGroups();
    this.sources =
        LeafSources.match(
            layout,
            StoredColumns.of(file.metadata().getSchema(), mapping, layout.schema()),
            partitionSourceIds);
    this.storedColumns =
        sources.stream()
            .map(LeafSource::stored)
            .filter(Objects::nonNull)
            .map(Leaf::descriptor)
            .toList();
    checkChunks();
  }

  public String location() {
    return entry.file().location();
  }

  public FileLayout layout() {
    return layout;
  }

  /** The first reason why a chunk that the file has could not keep its pages. */
  public Optional<Fallback> reencodingReason() {
    return Optional.ofNullable(reencodingReason);
  }

  public long largestRowGroupBytes() {
    return groups.stream().mapToLong(this::bytes).max().orElse(0);
  }

  /** Starts to fetch the first row group of a remote file. */
  public void prefetchStart() {
    groups.stream().findFirst().ifPresent(this::prefetch);
  }

  @Override
  public void close() {
    file.close();
  }

  List<RowGroup> rowGroups() {
    return groups;
  }

  long bytes(RowGroup group) {
    return storedColumns.stream().mapToLong(column -> group.chunk(column).getTotalSize()).sum();
  }

  /**
   * Starts to fetch a row group, in place of those before it. Returns its share of the positions.
   */
  BitSet enter(RowGroup group, PositionSet positions) {
    prefetch(group);
    BitSet rows = new BitSet();
    long first = group.firstPosition();
    for (long at = positions.next(first);
        at >= 0 && at < first + group.rowCount();
        at = positions.next(at + 1)) {
      rows.set((int) (at - first));
    }
    return rows;
  }

  /**
   * One leaf of the layout, in the layout's codec, with its pages beginning at rows. They may still
   * lie on the disk, for the kernel to copy, and are valid while this file is open.
   */
  Chunk chunk(RowGroup group, int leafIndex) {
    try {
      return read(group, leafIndex);
    } catch (IOException e) {
      throw ParquetErrors.damaged(location(), e);
    }
  }

  private void prefetch(RowGroup group) {
    if (file.isRemote()) {
      file.releaseBefore(group);
      group.prefetchIndexes(storedColumns, List.of());
      file.prefetch(storedColumns.stream().map(column -> range(group.chunk(column))).toList());
    }
  }

  private Chunk read(RowGroup group, int leafIndex) throws IOException {
    FileColumn column = layout.columns().get(leafIndex);
    LeafSource source = sources.get(leafIndex);
    Reencoding reencoding = new Reencoding(column, source, group);
    Leaf leaf = source.stored();
    if (leaf == null) {
      return reencoding.ofNothing();
    }
    StoredChunk stored = StoredChunk.read(group, leaf, bytes(group, leaf));
    Fallback obstacle = obstacle(stored, source, column);
    if (obstacle != null) {
      if (reencodingReason == null && source instanceof LeafSource.Present) {
        reencodingReason = obstacle;
      }
      return reencoding.of(stored.chunk());
    }
    Chunk chunk =
        new IndexedStats(leaf, entry.file().metrics().column(column.field().id()), isOwn())
            .addTo(stored.chunk(), group.columnIndex(leaf.descriptor()));
    if (reencoding.lineage.isPresent()
        && chunk.pages().stream().anyMatch(SourceFile::mayHaveNull)) {
      return reencoding.of(chunk);
    }
    return new Chunk(
        column.leaf(),
        chunk.codec(),
        chunk.dictionary(),
        chunk.pages(),
        bloomFilter(group.chunk(leaf.descriptor()), column));
  }

  private static @Nullable Fallback obstacle(
      StoredChunk stored, LeafSource source, FileColumn column) {
    Chunk chunk = stored.chunk();
    if (!source.keepsPages()) {
      return fallback(Fallback.Kind.COLUMN_DIFFERS, column, "is stored differently");
    }
    if (chunk.codec() != column.encoder().options().compression().codec()) {
      return fallback(Fallback.Kind.SETTINGS_DIFFER, column, "was compressed with another codec");
    }
    if (chunk.dictionary() != null && column.dictionaryBytes() == 0) {
      return fallback(Fallback.Kind.SETTINGS_DIFFER, column, "no longer has a dictionary");
    }
    return stored.rowsSpanPages() || chunk.hasIdsAfterValues()
        ? fallback(Fallback.Kind.UNUSUAL_LAYOUT, column, "has irregular pages")
        : null;
  }

  private static Fallback fallback(Fallback.Kind kind, FileColumn column, String predicate) {
    return new Fallback(kind, "column " + column.leaf() + " " + predicate);
  }

  /** Null unless the table wants one here, and the footer says how long the stored one is. */
  private @Nullable PageBytes bloomFilter(ColumnChunkMetaData chunk, FileColumn column)
      throws IOException {
    return column.settings().bloom() != null
            && chunk.getBloomFilterOffset() > 0
            && chunk.getBloomFilterLength() > 0
        ? PageBytes.of(file.read(chunk.getBloomFilterOffset(), chunk.getBloomFilterLength()))
        : null;
  }

  private static boolean mayHaveNull(Page page) {
    ValueStats stats = page.stats();
    return stats == null || stats.nulls() > 0;
  }

  private PageBytes bytes(RowGroup group, Leaf leaf) throws IOException {
    ByteRange range = range(group.chunk(leaf.descriptor()));
    int length = (int) range.length();
    return !file.isRemote() && length > SMALL_CHUNK_BYTES
        ? new PageBytes.InFile(file.input(), range.start(), length)
        : PageBytes.of(file.read(range.start(), length));
  }

  private static ByteRange range(ColumnChunkMetaData chunk) {
    return new ByteRange(chunk.getStartingPos(), chunk.getStartingPos() + chunk.getTotalSize());
  }

  private boolean isOwn() {
    return FileLayout.CREATED_BY.equals(file.metadata().getCreatedBy());
  }

  private void checkChunks() throws Unspliceable {
    String writer = file.metadata().getCreatedBy();
    for (RowGroup group : groups) {
      for (ColumnDescriptor column : storedColumns) {
        ColumnChunkMetaData chunk = group.chunk(column);
        if (chunk.isEncrypted() || chunk.getTotalSize() > Integer.MAX_VALUE - 8) {
          throw new Unspliceable(
              Fallback.Kind.UNUSUAL_LAYOUT, "a column is encrypted or larger than 2 GB");
        }
        if (chunk.getEncodings().contains(Encoding.DELTA_BYTE_ARRAY)
            && CorruptDeltaByteArrays.requiresSequentialReads(writer, Encoding.DELTA_BYTE_ARRAY)) {
          throw new Unspliceable(
              Fallback.Kind.UNUSUAL_LAYOUT, "its writer made each page depend on the one before");
        }
      }
    }
  }

  /** One chunk on its way through the encoder. */
  private final class Reencoding {
    private final FileColumn column;
    private final LeafSource source;
    private final RowGroup group;
    private final Optional<Lineage> lineage;
    private final ChunkEncoder encoder;
    private long position;

    Reencoding(FileColumn column, LeafSource source, RowGroup group) {
      this.column = column;
      this.source = source;
      this.group = group;
      this.lineage = Lineage.of(column.field(), entry);
      this.encoder = new ChunkEncoder(column);
      this.position = group.firstPosition();
    }

    Chunk of(Chunk stored) {
      PageDecoder decoder = new PageDecoder(stored);
      stored.pages().forEach(page -> decoder.forEachPiece(page, this::add));
      return encoder.finish();
    }

    Chunk ofNothing() {
      int step = Math.min(column.encoder().options().maxRows(), 20_000);
      for (int left = group.rowCount(); left > 0; left -= step) {
        add(new ColumnBuffer(NumberVector.ofIds(new long[Math.min(left, step)]), 0));
      }
      return encoder.finish();
    }

    private void add(ColumnBuffer stored) {
      ColumnBuffer rows = source.convert(stored, column.leaf());
      if (lineage.isPresent()) {
        rows = lineage.get().fill(rows, position);
        position += rows.rows();
      }
      // The last row so far is known to be whole only once another begins.
      if (stored.beginsWithRow()) {
        encoder.cutIfFull();
      }
      encoder.buffer().appendAll(rows);
    }
  }
}
