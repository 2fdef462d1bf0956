package dev.serac.procedures.partitionstats;

import dev.serac.commit.MetadataChange;
import dev.serac.expression.Bounds;
import dev.serac.format.Field;
import dev.serac.format.Partition;
import dev.serac.format.PartitionStatisticsFile;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.format.Type;
import dev.serac.format.Update;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.parquet.ParquetSettings;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.procedures.Spread;
import dev.serac.scan.ManifestStore;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import dev.serac.spark.encode.ParquetRowWriter;
import dev.serac.spark.encode.RowWriter;
import dev.serac.spark.metadata.Partitioning;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Serialized;
import dev.serac.spark.version.Versions;
import dev.serac.storage.Locations;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;

public final class ComputePartitionStats implements Procedure {
  private record Key(Partition partition, int specId) implements Serializable {}

  private static final Parameter<Long> SNAPSHOT_ID = Parameter.bigint("snapshot_id");

  private static final Signature SIGNATURE =
      new Signature(
          "compute_partition_stats",
          "Writes a file with the counts of each partition of a snapshot, and records it in the table.",
          List.of(Parameter.TABLE, SNAPSHOT_ID),
          "partition_statistics_file STRING");

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    OpenTable table = call.openTable();
    if (table.metadata().unifiedPartitionType().fields().isEmpty()) {
      throw call.invalid(
          "the table must be partitioned, and " + table + " is not. Use compute_table_stats.");
    }
    Optional<Snapshot> chosen =
        call.find(SNAPSHOT_ID)
            .map(id -> table.at(Versions.ofSnapshot(table, id)))
            .orElse(table)
            .snapshot();
    return chosen.stream().map(snapshot -> ResultRow.of(fileFor(call, table, snapshot))).toList();
  }

  private static String fileFor(Call call, OpenTable table, Snapshot snapshot) {
    long id = snapshot.snapshotId();
    for (PartitionStatisticsFile known : table.metadata().partitionStatistics()) {
      if (known.snapshotId() == id) {
        return known.location();
      }
    }
    Map<Key, PartitionStats> stats =
        call.step("adding up the partitions of " + table, () -> addUp(call, table, snapshot));
    PartitionStatisticsFile file = write(table, id, stats);
    MetadataChange record = base -> List.of(new Update.SetPartitionStatistics(file));
    call.commit(table, record);
    return file.location();
  }

  private static Map<Key, PartitionStats> addUp(Call call, OpenTable table, Snapshot snapshot) {
    ManifestStore store = new ManifestStore(table.table());
    Map<Long, Long> commitMillis = new HashMap<>();
    table
        .metadata()
        .snapshots()
        .forEach((id, each) -> commitMillis.put(id, each.timestampMillis()));
    Adder adder = new Adder(store, Partitioning.of(table.metadata()), commitMillis);
    Map<Key, PartitionStats> all = new HashMap<>();
    Spread.over(call, store.manifests(snapshot))
        .mapPartitions(manifests -> List.of(new Serialized<>(adder.addUp(manifests))).iterator())
        .collect()
        .forEach(
            part ->
                part.value().forEach((key, stats) -> all.merge(key, stats, PartitionStats::plus)));
    all.values().removeIf(stats -> !stats.hasFiles());
    return all;
  }

  private record Adder(ManifestStore store, Partitioning partitioning, Map<Long, Long> commitMillis)
      implements Serializable {
    @SuppressWarnings("NonApiType") // A Map is not Serializable.
    HashMap<Key, PartitionStats> addUp(Iterator<ManifestFile> manifests) {
      HashMap<Key, PartitionStats> sums = new HashMap<>();
      while (manifests.hasNext()) {
        store
            .streamEntries(manifests.next(), MetricsProjection.none())
            .forEach(
                entry ->
                    sums.merge(
                        new Key(partitioning.valuesOf(entry.file()), entry.file().specId()),
                        PartitionStats.of(entry, commitMillis.get(entry.snapshotId())),
                        PartitionStats::plus));
      }
      return sums;
    }
  }

  private static PartitionStatisticsFile write(
      OpenTable table, long snapshotId, Map<Key, PartitionStats> stats) {
    TableMetadata metadata = table.metadata();
    Type.Struct type = metadata.unifiedPartitionType();
    Schema schema = PartitionStats.schema(type, metadata.formatVersion());
    SparkTypes.requireUsable(schema);
    String location =
        Locations.join(
            metadata.metadataFolder(),
            "partition-stats-" + snapshotId + "-" + UUID.randomUUID() + ".parquet");
    RowWriter writer =
        new ParquetRowWriter(
            table.storage().create(location), schema, ParquetSettings.of(metadata, Map.of()));
    try {
      stats.entrySet().stream()
          .sorted(Map.Entry.comparingByKey(order(type.fields())))
          .forEach(
              row ->
                  writer.write(
                      row.getValue()
                          .toRow(
                              toRow(type.fields(), row.getKey().partition()),
                              row.getKey().specId(),
                              schema)));
      return new PartitionStatisticsFile(snapshotId, location, writer.finish().fileSizeBytes());
    } catch (RuntimeException e) {
      writer.abort();
      throw e;
    }
  }

  private static Comparator<Key> order(List<Field> fields) {
    return Comparator.comparing(Key::partition, Bounds.partitionOrder(fields, fields))
        .thenComparingInt(Key::specId);
  }

  private static GenericInternalRow toRow(List<Field> fields, Partition partition) {
    return new GenericInternalRow(
        IntStream.range(0, fields.size())
            .mapToObj(i -> SparkValues.toSpark(fields.get(i).type(), partition.value(i)))
            .toArray());
  }
}
