package dev.serac.format;

import java.util.List;
import java.util.Map;

/** Small table metadata, whose snapshot n has sequence number n and the time {@code LATER + n}. */
public final class SampleTables {
  public static final Schema SCHEMA =
      Schema.of(Field.required(1, "id", Type.INT), Field.optional(2, "name", Type.STRING));

  /** After any time at which a test creates a table. */
  public static final long LATER = 9_000_000_000_000L;

  private SampleTables() {}

  public static TableMetadata empty(int formatVersion, String location) {
    return Updates.newTable(
        formatVersion, location, SCHEMA, PartitionSpec.UNPARTITIONED, SortOrder.UNSORTED, Map.of());
  }

  public static TableMetadata withSnapshots(int formatVersion, int count) {
    TableMetadata table = empty(formatVersion, "/lake/t");
    for (int id = 1; id <= count; id++) {
      table = Updates.apply(table, append(table, id), 0);
    }
    return table;
  }

  public static List<Update> append(TableMetadata base, long id) {
    boolean lineage = base.formatVersion() >= 3;
    Snapshot snapshot =
        new Snapshot(
            id,
            base.currentSnapshot().map(Snapshot::snapshotId).orElse(null),
            base.formatVersion() == 1 ? 0 : base.lastSequenceNumber() + 1,
            LATER + id,
            Operation.APPEND,
            Map.of("added-records", "10"),
            base.location() + "/snap-" + id + ".avro",
            List.of(),
            base.currentSchemaId(),
            lineage ? base.nextRowId() : null,
            lineage ? 10L : null,
            Map.of());
    return List.of(
        new Update.AddSnapshot(snapshot),
        new Update.SetSnapshotRef(SnapshotRef.MAIN, SnapshotRef.branch(id)));
  }
}
