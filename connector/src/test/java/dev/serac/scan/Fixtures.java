package dev.serac.scan;

import dev.serac.format.ColumnMetrics;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.FileFormat;
import dev.serac.format.Metrics;
import dev.serac.format.Operation;
import dev.serac.format.Partition;
import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.format.SnapshotRef;
import dev.serac.format.SortOrder;
import dev.serac.format.TableMetadata;
import dev.serac.format.Type;
import dev.serac.format.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Metadata for tests of manifests, filters and planning, made without a catalog or a commit. */
public final class Fixtures {
  public static final Field ID = Field.optional(1, "id", Type.LONG);
  public static final Field REGION = Field.optional(2, "region", Type.STRING);

  private Fixtures() {}

  /** A table with these partition fields as spec 0, and none as spec 1. */
  public static TableMetadata table(int formatVersion, Schema schema, PartitionField... fields) {
    return table(formatVersion, schema, List.of(fields), List.of());
  }

  public static TableMetadata table(
      int formatVersion, Schema schema, List<PartitionField> fields, List<Snapshot> history) {
    Map<Long, Snapshot> snapshots = new LinkedHashMap<>();
    history.forEach(snapshot -> snapshots.put(snapshot.snapshotId(), snapshot));
    Map<String, SnapshotRef> refs =
        history.isEmpty()
            ? Map.of()
            : Map.of("main", SnapshotRef.branch(history.get(history.size() - 1).snapshotId()));
    return new TableMetadata(
        formatVersion,
        null,
        "table",
        history.size(),
        0,
        schema.highestFieldId(),
        Map.of(0, schema),
        0,
        Map.of(0, new PartitionSpec(0, fields), 1, new PartitionSpec(1, List.of())),
        0,
        1100,
        Map.of(0, new SortOrder(0, List.of())),
        0,
        Map.of(),
        snapshots,
        refs,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        0,
        Map.of());
  }

  /** Its id is its sequence number, and its parent is the one before. */
  public static Snapshot snapshot(
      long id, Operation operation, String list, Map<String, String> summary) {
    return new Snapshot(
        id,
        id == 1 ? null : id - 1,
        id,
        id,
        operation,
        summary,
        list,
        List.of(),
        0,
        null,
        null,
        Map.of());
  }

  /** A file of spec 0 with ten rows. */
  public static DataFile.Builder file(
      DataFile.Content content, String location, Object... partition) {
    return DataFile.builder(content, location, FileFormat.PARQUET)
        .partition(0, Partition.of(partition))
        .recordCount(10)
        .fileSizeBytes(100);
  }

  public static Metrics bounds(Field field, Object lower, Object upper) {
    return new Metrics(
        Map.of(
            field.id(),
            new ColumnMetrics(
                50L,
                10L,
                0L,
                null,
                Values.toBytes(field.type(), lower),
                Values.toBytes(field.type(), upper))));
  }
}
