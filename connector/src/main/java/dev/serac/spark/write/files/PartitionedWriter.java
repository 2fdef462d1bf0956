package dev.serac.spark.write.files;

import dev.serac.format.DataFile;
import dev.serac.format.Partition;
import dev.serac.format.SortOrder;
import dev.serac.spark.encode.HeapShare;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Writes one task's rows, in any order, into the files of their partitions.
 *
 * <p>It keeps a file open for each partition while they fit its {@link HeapShare}. The rows of
 * further partitions wait in Spark's sorter, which spills, and are written one partition at a time.
 */
public final class PartitionedWriter {
  private static final int MAX_OPEN_FILES = 200;
  private static final int ROWS_BETWEEN_CHECKS = 1024;

  private final NewFiles settings;
  private final TaskFiles files;
  private final Partitioner partitioner;
  private final HeapShare heap = HeapShare.join();
  private final Map<Partition, RollingWriter> open = new LinkedHashMap<>();
  private final List<DataFile> finished = new ArrayList<>();
  private boolean clustered;
  private @Nullable DeferredRows deferred;
  private @Nullable Partition lastPartition;
  private @Nullable RollingWriter lastWriter;
  private int uncheckedRows;

  PartitionedWriter(NewFiles settings, TaskFiles files) {
    this.settings = settings;
    this.files = files;
    this.partitioner = new Partitioner(settings.writers().schema(), settings.spec());
    this.clustered = settings.sortOrderId() != SortOrder.UNSORTED.orderId();
  }

  @SuppressWarnings("ReferenceEquality") // the partitioner repeats its object to save a look-up
  public void write(InternalRow row) {
    Partition partition = partitioner.of(row);
    if (partition != lastPartition) {
      lastWriter = writerFor(partition);
      lastPartition = partition;
    }
    if (lastWriter == null) {
      deferredRows().add(partition, row);
      return;
    }
    lastWriter.write(row);
    if (++uncheckedRows == ROWS_BETWEEN_CHECKS) {
      uncheckedRows = 0;
      keepToBudget();
    }
  }

  /** Only for a spec without fields. */
  public void write(ColumnarBatch batch) {
    Objects.requireNonNull(writerFor(partitioner.of(batch.getRow(0)))).write(batch);
    keepToBudget();
  }

  public List<DataFile> finish() {
    finishOpenFiles();
    if (deferred != null) {
      clustered = true;
      deferred.drain(this::write);
      finishOpenFiles();
    }
    return finished;
  }

  /** Closes what is open. The task's {@link TaskFiles} deletes what is finished. */
  public void abort() {
    open.values().forEach(RollingWriter::abort);
    if (deferred != null) {
      deferred.release();
    }
  }

  /** Null if the partition's rows must wait. */
  private @Nullable RollingWriter writerFor(Partition partition) {
    RollingWriter writer = open.get(partition);
    if (writer != null) {
      return writer;
    }
    if (clustered) {
      finishOpenFiles();
    } else if (deferred != null || open.size() == MAX_OPEN_FILES) {
      return null;
    }
    writer = new RollingWriter(settings, files, partition, finished::add);
    open.put(partition, writer);
    return writer;
  }

  private void keepToBudget() {
    while (open.values().stream().mapToLong(RollingWriter::bufferedBytes).sum() > heap.bytes()) {
      RollingWriter largest =
          Collections.max(open.values(), Comparator.comparingLong(RollingWriter::bufferedBytes));
      if (open.size() == 1) {
        largest.flush();
        return;
      }
      largest.finishFile();
      open.remove(largest.partition());
      lastPartition = null;
      deferredRows();
    }
  }

  private DeferredRows deferredRows() {
    if (deferred == null) {
      deferred = new DeferredRows(settings.writers().schema());
    }
    return deferred;
  }

  private void finishOpenFiles() {
    open.values().forEach(RollingWriter::finishFile);
    open.clear();
    lastPartition = null;
  }
}
