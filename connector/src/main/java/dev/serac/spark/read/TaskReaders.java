package dev.serac.spark.read;

import dev.serac.format.DataFile;
import dev.serac.format.NameMapping;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.json.NameMappingJson;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.FileTask;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.read.deletes.FileDeletes;
import dev.serac.spark.read.deletes.KeyColumns;
import dev.serac.spark.read.deletes.PositionDeletes;
import dev.serac.spark.read.file.ReadCounters;
import dev.serac.spark.read.file.TableFiles;
import dev.serac.spark.read.filter.RowFilter;
import dev.serac.spark.read.split.FileSlice;
import dev.serac.spark.read.task.BatchReader;
import dev.serac.spark.read.task.Narrowing;
import dev.serac.spark.read.task.RowReader;
import dev.serac.spark.read.task.TaskReading;
import dev.serac.spark.session.OpenTable;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads single data files on executors, for work that is not a Spark scan. */
public final class TaskReaders implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Schema DELETED_POSITIONS =
      Schema.of(ReservedFields.POSITION, ReservedFields.DELETED);

  private final TaskReading reading;

  private TaskReaders(TaskReading reading) {
    this.reading = reading;
  }

  /** The projection may have {@link ReservedFields} among the table's columns. */
  public static TaskReaders of(OpenTable table, Schema projection) {
    return of(table, projection, Map.of());
  }

  public static TaskReaders of(OpenTable table, Schema projection, Map<String, String> options) {

    return new TaskReaders(
        reading(table, ReadOptions.of(table, options), projection, Schema.of(), true));
  }

  /** Only equality deletes need the table's schemas, which can be large. */
  static TaskReading reading(
      OpenTable table,
      ReadOptions options,
      Schema projection,
      Schema filterColumns,
      boolean withKeys) {
    TableMetadata metadata = table.metadata();
    Stream<Schema> history =
        metadata.schemas().values().stream()
            .sorted(Comparator.comparingInt(Schema::schemaId).reversed());
    List<Schema> schemas =
        withKeys ? Stream.concat(Stream.of(table.schema()), history).toList() : List.of();
    TableFiles files =
        new TableFiles(
            table.name(),
            Objects.requireNonNullElse(metadata.tableUuid(), table.name()),
            table.storage(),
            new HashMap<>(metadata.specs()),
            NameMappingJson.in(metadata.properties()).orElse(NameMapping.EMPTY),
            options.parquetBatchSize(),
            options.orcBatchSize());
    return new TaskReading(
        files,
        projection,
        filterColumns,
        new KeyColumns(table.name(), schemas),
        options.deleteCache());
  }

  /** The live rows in the file's order. Each is valid until the next one is asked for. */
  public PartitionReader<InternalRow> rows(FileTask task) {
    return new RowReader(read(reading, task, null));
  }

  public PartitionReader<ColumnarBatch> batches(FileTask task) {
    return read(reading, task, null);
  }

  /** Only the live rows at these positions. Pages that hold none of them are not read. */
  public PartitionReader<InternalRow> rows(FileTask task, PositionSet only) {
    return new RowReader(read(reading, task, only));
  }

  public PartitionReader<ColumnarBatch> batches(FileTask task, PositionSet only) {
    return read(reading, task, only);
  }

  /** The positions that deletes of any kind remove from a file, as a set of the caller's own. */
  public PositionSet deletedPositions(FileTask task) {
    FileDeletes deletes =
        new FileDeletes(task, reading.table(), reading.cache(), new ReadCounters());
    if (!deletes.hasEqualityDeletes()) {
      return deletes.positions().copy();
    }
    PositionSet positions = new PositionSet();
    TaskReading marks =
        new TaskReading(
            reading.table(), DELETED_POSITIONS, Schema.of(), reading.keys(), reading.cache());
    try (RowReader rows = new RowReader(read(marks, task, null))) {
      while (rows.next()) {
        if (rows.get().getBoolean(1)) {
          positions.add(rows.get().getLong(0));
        }
      }
    }
    return positions;
  }

  /** What one position delete file or vector removes from a data file, as the caller's own set. */
  public PositionSet positionsIn(DataFile deletes, String dataFile) {
    return new PositionDeletes(reading.table(), reading.cache(), new ReadCounters())
        .positions(List.of(deletes), dataFile)
        .copy();
  }

  private static BatchReader read(TaskReading reading, FileTask task, @Nullable PositionSet only) {
    SparkTypes.requireUsable(reading.projection());
    Narrowing narrowing = new Narrowing(RowFilter.NONE, RowFilter.NONE, Long.MAX_VALUE, only);
    return new BatchReader(reading, List.of(FileSlice.whole(task)), narrowing);
  }
}
