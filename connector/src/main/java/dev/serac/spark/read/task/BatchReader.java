package dev.serac.spark.read.task;

import dev.serac.spark.read.file.ReadCounters;
import dev.serac.spark.read.file.ReadCounters.Counter;
import dev.serac.spark.read.split.FileSlice;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads slices one after the other, with one file open at a time. */
public final class BatchReader implements PartitionReader<ColumnarBatch> {
  private final TaskReading reading;
  private final Iterator<FileSlice> slices;
  private final Narrowing narrowing;
  private final ReadCounters counters = new ReadCounters();
  private @Nullable SliceReader slice;
  private @Nullable ColumnarBatch batch;

  public BatchReader(TaskReading reading, List<FileSlice> slices, Narrowing narrowing) {
    this.reading = reading;
    this.slices = slices.iterator();
    this.narrowing = narrowing;
  }

  @Override
  public boolean next() {
    batch = slice == null ? null : slice.next();
    while (batch == null) {
      close();
      if (!slices.hasNext()) {
        return false;
      }
      FileSlice next = slices.next();
      // This is where Spark's input_file_name() and its kin look.
      InputFileBlockHolder.set(
          next.task().file().location(), next.start(), Math.max(0, next.length()));
      slice = new SliceReader(reading, next, narrowing, counters);
      batch = slice.next();
    }
    return true;
  }

  @Override
  public ColumnarBatch get() {
    return Objects.requireNonNull(batch, "No batch is loaded");
  }

  @Override
  public CustomTaskMetric[] currentMetricsValues() {
    return Arrays.stream(Counter.values())
        .map(counter -> new MetricValue(counter.key(), counters.count(counter)))
        .toArray(CustomTaskMetric[]::new);
  }

  /** One task may read several splits, and each reader reports the sums so far. */
  @Override
  public void initMetricsValues(CustomTaskMetric[] earlier) {
    for (Counter counter : Counter.values()) {
      Arrays.stream(earlier)
          .filter(metric -> metric.name().equals(counter.key()))
          .forEach(metric -> counters.add(counter, metric.value()));
    }
  }

  @Override
  public void close() {
    SliceReader open = slice;
    slice = null;
    if (open != null) {
      open.close();
    }
  }
}
