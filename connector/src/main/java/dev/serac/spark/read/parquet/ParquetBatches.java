package dev.serac.spark.read.parquet;

import dev.serac.format.puffin.PositionSet;
import dev.serac.parquet.select.ByteRange;
import dev.serac.parquet.select.ParquetFile;
import dev.serac.parquet.select.RowGroup;
import dev.serac.parquet.select.StoredColumn;
import dev.serac.parquet.select.StoredColumns;
import dev.serac.spark.read.file.FileBatches;
import dev.serac.spark.read.file.FileRead;
import dev.serac.spark.read.file.ReadCounters.Counter;
import dev.serac.spark.read.parquet.RowChooser.Candidate;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Goes through a Parquet file's row groups. On a remote store, it fetches the next ones ahead. */
public final class ParquetBatches implements FileBatches {
  private static final long AHEAD_BYTES = 32 << 20;

  private final ParquetFile file;
  private final FileRead read;
  private final ParquetProjection projection;
  private final RowChooser chooser;
  private final Iterator<RowGroup> unseen;
  private final Deque<Candidate> candidates = new ArrayDeque<>();
  private long aheadBytes;
  private long rowsStillWanted;
  private @Nullable RowGroupBatches current;

  private ParquetBatches(ParquetFile file, FileRead read) {
    StoredColumn root =
        StoredColumns.of(file.metadata().getSchema(), read.table().nameMapping(), read.columns());
    this.file = file;
    this.read = read;
    this.projection = new ParquetProjection(root, read.columns(), read.constants());
    this.chooser = new RowChooser(file, read, root, projection.leaves());
    this.unseen = file.rowGroups().iterator();
    this.rowsStillWanted = read.rowLimit();
  }

  public static FileBatches open(FileRead read) throws IOException {
    ParquetFile file = ParquetFile.open(read.table().storage(), read.table().id(), read.file());
    try {
      return new ParquetBatches(file, read);
    } catch (RuntimeException failure) {
      file.close();
      throw failure;
    }
  }

  @Override
  public int next() throws IOException {
    int count = current == null ? 0 : current.next();
    while (count == 0 && openNextGroup()) {
      count = current().next();
    }
    return count;
  }

  @Override
  public ColumnVector[] columns() {
    return current().columns();
  }

  @Override
  public long[] positions() {
    return current().positions();
  }

  @Override
  public void close() throws IOException {
    try (file) {
      read.counters().add(Counter.BYTES_READ, file.bytesRead());
      read.counters().add(Counter.PAGES_READ, file.pagesRead());
      closeGroup();
    }
  }

  private boolean openNextGroup() throws IOException {
    closeGroup();
    for (Candidate next = nextCandidate(); next != null; next = nextCandidate()) {
      RowGroup group = next.group();
      file.releaseBefore(group);
      int before = next.rows().cardinality();
      BitSet rows = chooser.byValues(next);
      read.counters().add(Counter.ROWS_SKIPPED, before - rows.cardinality());
      read.counters().add(rows.isEmpty() ? Counter.ROW_GROUPS_SKIPPED : Counter.ROW_GROUPS_READ, 1);
      if (!rows.isEmpty()) {
        if (file.isRemote()) {
          file.prefetch(group.byteRanges(projection.leaves(), rows));
        }
        current = new RowGroupBatches(file, group, projection, rows, read.batchSize());
        return true;
      }
    }
    return false;
  }

  private @Nullable Candidate nextCandidate() throws IOException {
    // Waiting until half is used up lets small row groups share requests.
    if (aheadBytes <= AHEAD_BYTES / 2) {
      List<ByteRange> ranges = new ArrayList<>();
      while (unseen.hasNext()
          && (candidates.isEmpty() || (file.isRemote() && aheadBytes < AHEAD_BYTES))) {
        Optional<Candidate> candidate = examine(unseen.next());
        if (candidate.isPresent()) {
          candidates.add(candidate.get());
          ranges.addAll(candidate.get().firstNeeded());
          aheadBytes += ByteRange.totalLength(candidate.get().firstNeeded());
        }
      }
      file.prefetch(ranges);
    }
    Candidate next = candidates.poll();
    aheadBytes -= next == null ? 0 : ByteRange.totalLength(next.firstNeeded());
    return next;
  }

  private Optional<Candidate> examine(RowGroup group) throws IOException {
    BitSet rows = group.rowsIn(new ByteRange(read.start(), read.end()), projection.leaves());
    PositionSet only = read.positions();
    if (only != null) {
      rows.and(rowsAt(only, group));
    }
    int count = rows.cardinality();
    if (count > rowsStillWanted) {
      rows.clear(rows.nextSetBit(0) + (int) rowsStillWanted, group.rowCount());
      count = (int) rowsStillWanted;
    }
    if (count == 0) {
      return Optional.empty();
    }
    rowsStillWanted -= count;
    Optional<Candidate> candidate = chooser.byMetadata(group, rows);
    read.counters()
        .add(Counter.ROWS_SKIPPED, count - (candidate.isEmpty() ? 0 : rows.cardinality()));
    read.counters().add(Counter.ROW_GROUPS_SKIPPED, candidate.isEmpty() ? 1 : 0);
    return candidate;
  }

  private static BitSet rowsAt(PositionSet positions, RowGroup group) {
    BitSet rows = new BitSet();
    long first = group.firstPosition();
    for (long at = positions.next(first);
        at >= 0 && at < first + group.rowCount();
        at = positions.next(at + 1)) {
      rows.set((int) (at - first));
    }
    return rows;
  }

  private RowGroupBatches current() {
    return Objects.requireNonNull(current, "No batch is loaded");
  }

  private void closeGroup() throws IOException {
    if (current != null) {
      current.close();
      current = null;
    }
  }
}
