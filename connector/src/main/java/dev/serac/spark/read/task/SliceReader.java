package dev.serac.spark.read.task;

import dev.serac.format.Schema;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.FileTask;
import dev.serac.spark.read.deletes.FileDeletes;
import dev.serac.spark.read.file.FileRead;
import dev.serac.spark.read.file.Projections;
import dev.serac.spark.read.file.ReadCounters;
import dev.serac.spark.read.file.ReadCounters.Counter;
import dev.serac.spark.read.filter.RowFilter;
import dev.serac.spark.read.format.FileReader;
import dev.serac.spark.read.split.FileSlice;
import dev.serac.spark.read.vector.FieldVectors;
import dev.serac.spark.read.vector.RowSelection;
import java.util.Arrays;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads one slice. A batch that loses rows gets a row map; any other is passed on as decoded. */
final class SliceReader implements AutoCloseable {
  private final TaskReading reading;
  private final FileTask task;
  private final RowFilter restriction;
  private final @Nullable PositionSet only;
  private final ReadCounters counters;
  private final FileDeletes deletes;
  private final Schema stored;
  private final FileReader file;
  private @Nullable Batches batches;

  SliceReader(TaskReading reading, FileSlice slice, Narrowing narrowing, ReadCounters counters) {
    this.reading = reading;
    this.task = slice.task();
    this.restriction = narrowing.restriction();
    this.only = narrowing.positions();
    this.counters = counters;
    this.deletes = new FileDeletes(task, reading.table(), reading.cache(), counters);
    RowFilter filter = narrowing.filter().and(restriction);
    this.stored =
        Projections.union(
            Projections.union(
                OutputColumns.storedPart(reading.projection()), reading.filterColumns()),
            deletes.columns(reading.keys()));
    long rowLimit =
        deletes.isEmpty() && filter.keepsEverything() ? narrowing.rowLimit() : Long.MAX_VALUE;
    this.file =
        new FileReader(
            new FileRead(
                reading.table(),
                task.file(),
                slice.start(),
                slice.end(),
                stored,
                filter,
                rowLimit,
                only,
                counters));
  }

  /** The next batch that has rows, or null at the end. It is valid until the next call. */
  @Nullable ColumnarBatch next() {
    for (int count = file.next(); count > 0; count = file.next()) {
      if (batches == null || batches.read.columns() != file.columns()) {
        batches = new Batches(file.columns(), file.positions());
      }
      ColumnarBatch batch = batches.load(count);
      if (batch.numRows() > 0) {
        return batch;
      }
      // Spark looks for a cancellation only between the batches that it gets.
      TaskContext context = TaskContext.get();
      if (context != null) {
        context.killTaskIfInterrupted();
      }
    }
    return null;
  }

  @Override
  public void close() {
    file.close();
  }

  /** What is built on one set of the file's vectors, and lasts while those are refilled. */
  private final class Batches {
    private final FieldVectors read;
    private final long[] positions;
    private final OutputColumns output;
    private final RowSelection selection;
    private final ColumnarBatch whole;
    private @Nullable ColumnarBatch mapped;

    Batches(ColumnVector[] columns, long[] positions) {
      this.read = new FieldVectors(stored, columns);
      this.positions = positions;
      this.output =
          new OutputColumns(
              reading.projection(),
              stored,
              columns,
              positions,
              task.data(),
              reading.table().spec(task.file().specId()));
      this.selection = new RowSelection(positions.length);
      this.whole = new ColumnarBatch(output.vectors());
    }

    ColumnarBatch load(int count) {
      int kept =
          restriction.keepsEverything() && deletes.isEmpty() && only == null
              ? count
              : select(count);
      output.refill(count);
      ColumnarBatch batch = kept == count ? whole : mapped();
      batch.setNumRows(kept);
      return batch;
    }

    private int select(int count) {
      selection.selectAll(count);
      restriction.keepMatching(read, selection);
      if (only != null) {
        RowSelection others = selection.copy();
        others.removeAt(only, positions);
        selection.removeAll(others);
      }
      int matching = selection.size();
      counters.add(Counter.ROWS_SKIPPED, count - matching);
      if (matching > 0 && !deletes.isEmpty()) {
        RowSelection live = output.showsDeletedRows() ? selection.copy() : selection;
        deletes.dropDeleted(read, positions, live);
        output.markAllDeletedBut(live, count);
        counters.add(Counter.ROWS_DELETED, matching - live.size());
      }
      return selection.size();
    }

    private ColumnarBatch mapped() {
      if (mapped == null) {
        mapped =
            new ColumnarBatch(
                Arrays.stream(output.vectors()).map(selection::view).toArray(ColumnVector[]::new));
      }
      selection.vectorsWereRefilled();
      return mapped;
    }
  }
}
