package dev.serac.spark.rowlevel;

import dev.serac.format.Bytes;
import dev.serac.format.ColumnMetrics;
import dev.serac.format.DataFile;
import dev.serac.format.Metrics;
import dev.serac.format.Partition;
import dev.serac.format.ReservedFields;
import dev.serac.format.properties.DeleteGranularity;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.DeleteIndex;
import dev.serac.spark.encode.RowWriter;
import dev.serac.spark.encode.WrittenFile;
import dev.serac.spark.write.files.RowWriters;
import dev.serac.spark.write.files.TaskFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Writes the position delete files of format 2, sorted by path and position as it requires. */
public final class PositionDeleteWriter implements MaskWriter {
  private record Scope(int specId, Partition partition) {}

  private final RowWriters writers;
  private final DeleteGranularity granularity;
  private final long targetSizeBytes;
  private final TaskFiles files;
  private final Map<Scope, NavigableMap<UTF8String, PositionSet>> pending = new LinkedHashMap<>();
  private final List<DataFile> finished = new ArrayList<>();
  private @Nullable RowWriter open;

  public PositionDeleteWriter(
      RowWriters writers, DeleteGranularity granularity, long targetSizeBytes, TaskFiles files) {
    this.writers = writers;
    this.granularity = granularity;
    this.targetSizeBytes = targetSizeBytes;
    this.files = files;
  }

  /** So a data file has one delete file of its own, however often it is changed. */
  @Override
  public boolean absorbs(DataFile earlierDeletes) {
    return granularity == DeleteGranularity.FILE
        && DeleteIndex.referencedDataFile(earlierDeletes).isPresent();
  }

  @Override
  public void mask(DataFile data, PositionSet positions) {
    pending
        .computeIfAbsent(
            new Scope(data.specId(), data.partition()),
            scope -> new TreeMap<>(UTF8String::binaryCompare))
        .put(UTF8String.fromString(data.location()), positions);
    if (granularity == DeleteGranularity.FILE) {
      writePending();
    }
  }

  @Override
  public List<DataFile> finish() {
    writePending();
    return finished;
  }

  @Override
  public void abort() {
    if (open != null) {
      open.abort();
    }
  }

  private void writePending() {
    pending.forEach(
        (scope, byFile) -> {
          while (!byFile.isEmpty()) {
            writeOneFile(scope, byFile);
          }
        });
    pending.clear();
  }

  /** Takes data files off the front of the map until the delete file has its target size. */
  private void writeOneFile(Scope scope, NavigableMap<UTF8String, PositionSet> byFile) {
    RowWriter writer =
        writers.open(files.createDeletes(scope.specId(), scope.partition(), writers.format()));
    open = writer;
    GenericInternalRow row = new GenericInternalRow(2);
    UTF8String first = byFile.firstKey();
    UTF8String last;
    do {
      Map.Entry<UTF8String, PositionSet> next = byFile.pollFirstEntry();
      last = next.getKey();
      row.update(0, last);
      next.getValue()
          .forEach(
              position -> {
                row.setLong(1, position);
                writer.write(row);
              });
    } while (!byFile.isEmpty() && writer.estimatedSizeBytes() < targetSizeBytes);
    WrittenFile written = writer.finish();
    open = null;
    finished.add(
        written
            .as(DataFile.Content.POSITION_DELETES)
            .partition(scope.specId(), scope.partition())
            .metrics(withWholePaths(written.metrics(), first, last))
            .referencedDataFile(first.equals(last) ? first.toString() : null)
            .build());
  }

  /** Other engines tell from these bounds which data files to apply the deletes to. */
  private static Metrics withWholePaths(Metrics metrics, UTF8String first, UTF8String last) {
    int id = ReservedFields.DELETE_FILE_PATH.id();
    Map<Integer, ColumnMetrics> columns = new HashMap<>(metrics.columns());
    columns.put(
        id,
        new ColumnMetrics(
            metrics.column(id).sizeBytes(),
            null,
            null,
            null,
            Bytes.wrap(first.getBytes()),
            Bytes.wrap(last.getBytes())));
    return new Metrics(columns);
  }
}
