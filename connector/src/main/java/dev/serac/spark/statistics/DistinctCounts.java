package dev.serac.spark.statistics;

import com.google.common.collect.Lists;
import dev.serac.commit.MetadataChange;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.format.StatisticsFile;
import dev.serac.format.Update;
import dev.serac.format.Values;
import dev.serac.format.puffin.Blob;
import dev.serac.format.puffin.PuffinWriter;
import dev.serac.scan.FileTask;
import dev.serac.scan.TableScan;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Serialized;
import dev.serac.spark.session.Shipped;
import dev.serac.storage.Locations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/** The numbers of distinct values in the top-level columns of one version of a table. */
public record DistinctCounts(SparkSession spark, OpenTable table) {

  private static final int TASKS_PER_CORE = 4;

  /** The ids of the columns whose values can be counted. */
  public List<Integer> allColumns() {
    return table.schema().columns().stream()
        .filter(DistinctCounts::isCountable)
        .map(Field::id)
        .toList();
  }

  public List<Integer> named(List<String> columns) {
    return columns.stream().map(this::idOf).distinct().toList();
  }

  /** The ids of the columns that this snapshot has counts of. */
  public List<Integer> counted() {
    List<Integer> countable = allColumns();
    return table.metadata().statistics().stream()
        .filter(
            file -> table.snapshot().filter(s -> s.snapshotId() == file.snapshotId()).isPresent())
        .flatMap(file -> file.blobs().stream())
        .filter(blob -> blob.type().equals(StatisticsFile.DISTINCT_SKETCH))
        .flatMap(blob -> blob.fieldIds().stream())
        .filter(countable::contains)
        .toList();
  }

  /** Counts, and replaces the snapshot's statistics. Empty if there is nothing to count. */
  public Optional<StatisticsFile> compute(List<Integer> fieldIds) {
    if (table.snapshot().isEmpty() || fieldIds.isEmpty()) {
      return Optional.empty();
    }
    Snapshot snapshot = table.snapshot().get();
    Schema projection =
        Schema.of(
            table.schema().columns().stream().filter(c -> fieldIds.contains(c.id())).toList());
    StatisticsFile file = write(snapshot, projection, sketch(snapshot, projection));
    MetadataChange record =
        base -> {
          if (base.snapshot(snapshot.snapshotId()).isEmpty()) {
            table.storage().delete(List.of(file.location()));
            throw new SeracException(
                ErrorCode.SNAPSHOT_NOT_FOUND,
                "Snapshot %d of %s expired while it was being counted. Count a newer one."
                    .formatted(snapshot.snapshotId(), table));
          }
          return List.of(new Update.SetStatistics(file));
        };
    table.committer().commit(table.table(), record);
    return Optional.of(file);
  }

  private byte[][] sketch(Snapshot snapshot, Schema projection) {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    List<FileTask> files = TableScan.of(table.table()).at(snapshot).plan().tasks();
    int perTask = files.size() / (context.defaultParallelism() * TASKS_PER_CORE) + 1;
    List<Serialized<ArrayList<FileTask>>> tasks =
        (files.isEmpty() ? List.of(files) : Lists.partition(files, perTask))
            .stream().map(task -> new Serialized<>(new ArrayList<>(task))).toList();
    Shipped<Sketcher> sketcher =
        new Shipped<>(new Sketcher(TaskReaders.of(table, projection), projection));
    return context
        .parallelize(tasks, tasks.size())
        .map(task -> sketcher.value().sketch(task.value()))
        .treeReduce(Sketcher::merge);
  }

  private StatisticsFile write(Snapshot snapshot, Schema projection, byte[][] sketches) {
    long id = snapshot.snapshotId();
    long sequenceNumber = snapshot.sequenceNumber();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PuffinWriter writer = new PuffinWriter(bytes);
    List<StatisticsFile.Blob> blobs = new ArrayList<>();
    try {
      for (int i = 0; i < sketches.length; i++) {
        List<Integer> field = List.of(projection.columns().get(i).id());
        Map<String, String> count = Map.of("ndv", String.valueOf(Sketcher.estimate(sketches[i])));
        writer.addCompressed(
            new Blob(
                StatisticsFile.DISTINCT_SKETCH, field, id, sequenceNumber, count, sketches[i]));
        blobs.add(
            new StatisticsFile.Blob(
                StatisticsFile.DISTINCT_SKETCH, id, sequenceNumber, field, count));
      }
      PuffinWriter.Sizes sizes = writer.finish();
      String location =
          Locations.join(
              table.metadata().metadataFolder(), id + "-" + UUID.randomUUID() + ".stats");
      table.storage().write(location, bytes.toByteArray());
      return new StatisticsFile(id, location, sizes.fileSize(), sizes.footerSize(), null, blobs);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private int idOf(String column) {
    return table
        .schema()
        .field(List.of(column))
        .filter(DistinctCounts::isCountable)
        .orElseThrow(
            () ->
                new SeracException(
                    ErrorCode.COLUMN_NOT_FOUND,
                    ("Cannot find column %s among the top-level, primitive columns of %s. Only those"
                            + " have statistics.")
                        .formatted(column, table)))
        .id();
  }

  private static boolean isCountable(Field column) {
    return Values.hasOrder(column.type()) && SparkTypes.isUsable(column.type());
  }
}
