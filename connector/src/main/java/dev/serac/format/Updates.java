package dev.serac.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns {@link Update}s into table metadata, and back. */
public final class Updates {
  private static final TableMetadata NOTHING =
      new TableMetadata(
          1,
          null,
          "",
          0,
          0,
          0,
          Map.of(),
          0,
          Map.of(),
          0,
          PartitionSpec.FIRST_FIELD_ID - 1,
          Map.of(),
          0,
          Map.of(),
          Map.of(),
          Map.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          0,
          Map.of());

  private Updates() {}

  /**
   * The metadata after one commit of these updates. The metadata log is the catalog's to extend.
   *
   * @param base null when the updates create the table
   */
  public static TableMetadata apply(
      @Nullable TableMetadata base, List<? extends Update> updates, long nowMillis) {
    if (base != null && updates.isEmpty()) {
      return base;
    }
    MetadataDraft draft = new MetadataDraft(base == null ? NOTHING : base);
    updates.forEach(update -> update.applyTo(draft));
    return draft.finish(nowMillis);
  }

  /** The metadata of an empty table with a new UUID. */
  public static TableMetadata newTable(
      int formatVersion,
      String location,
      Schema schema,
      PartitionSpec spec,
      SortOrder order,
      Map<String, String> properties) {
    List<Update> updates = new ArrayList<>();
    updates.add(new Update.AssignUuid(UUID.randomUUID().toString()));
    updates.addAll(defining(formatVersion, location, schema, spec, order, properties));
    return apply(null, updates, System.currentTimeMillis());
  }

  /** The updates that create this table, which has no snapshots yet. */
  public static List<Update> creating(TableMetadata table) {
    if (!table.snapshots().isEmpty()) {
      throw new IllegalArgumentException("A table is created empty, and then gets its snapshots");
    }
    List<Update> updates = new ArrayList<>();
    if (table.tableUuid() != null) {
      updates.add(new Update.AssignUuid(table.tableUuid()));
    }
    updates.addAll(
        defining(
            table.formatVersion(),
            table.location(),
            table.schema(),
            table.spec(),
            table.sortOrder(),
            table.properties()));
    return List.copyOf(updates);
  }

  private static List<Update> defining(
      int formatVersion,
      String location,
      Schema schema,
      PartitionSpec spec,
      SortOrder order,
      Map<String, String> properties) {
    return List.of(
        new Update.UpgradeFormatVersion(formatVersion),
        new Update.AddSchema(schema),
        new Update.SetCurrentSchema(Update.LAST_ADDED),
        new Update.AddSpec(spec),
        new Update.SetDefaultSpec(Update.LAST_ADDED),
        new Update.AddSortOrder(order),
        new Update.SetDefaultSortOrder(Update.LAST_ADDED),
        new Update.SetLocation(location),
        new Update.SetProperties(properties));
  }
}
