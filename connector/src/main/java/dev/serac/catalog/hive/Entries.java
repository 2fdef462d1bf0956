package dev.serac.catalog.hive;

import com.google.common.collect.Iterables;
import dev.serac.catalog.ObjectKind;
import dev.serac.catalog.TableName;
import dev.serac.catalog.View;
import dev.serac.catalog.pointer.Swap;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.format.json.Json;
import dev.serac.format.json.LayoutJson;
import dev.serac.format.json.SchemaJson;
import dev.serac.format.properties.TableProperties;
import dev.serac.format.view.ViewMetadata;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * What the metastore holds for an Iceberg table or view. Only {@code metadata_location} and {@code
 * table_type} decide anything. The rest describes the table to tools that read no metadata file.
 */
record Entries(HiveSettings settings) {
  static final String METADATA_LOCATION = "metadata_location";

  /** Without it the server lists the table's folder, to replace the statistics with its own. */
  static final String KEEP_STATISTICS = "DO_NOT_UPDATE_STATS";

  private static final String OWNER = "hive.metastore.table.owner";
  private static final String PREVIOUS_LOCATION = "previous_metadata_location";
  private static final String TABLE_TYPE = "table_type";
  private static final String PURGE = "external.table.purge";
  private static final String HANDLERS = "org.apache.iceberg.mr.hive.HiveIceberg";
  private static final int MAX_KEY_LENGTH = 256;

  static boolean is(ObjectKind kind, Table entry) {
    return typeOf(kind).equalsIgnoreCase(parameters(entry).get(TABLE_TYPE));
  }

  static Map<String, String> parameters(Table entry) {
    return Objects.requireNonNullElse(entry.getParameters(), Map.of());
  }

  static Optional<String> pointerOf(Table entry) {
    return Optional.ofNullable(parameters(entry).get(METADATA_LOCATION));
  }

  /** Whether the pointer is at this file, or has just left it. */
  static boolean mentions(Table entry, String location) {
    return location.equals(parameters(entry).get(METADATA_LOCATION))
        || location.equals(parameters(entry).get(PREVIOUS_LOCATION));
  }

  static String user() {
    try {
      return UserGroupInformation.getCurrentUser().getShortUserName();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Table empty(TableName name) {
    Table entry = new Table();
    entry.setDbName(name.namespace().get(0));
    entry.setTableName(name.name());
    entry.setOwner(user());
    entry.setCreateTime((int) Instant.now().getEpochSecond());
    entry.setLastAccessTime(entry.getCreateTime());
    entry.setRetention(Integer.MAX_VALUE);
    entry.setPartitionKeys(new ArrayList<>());
    return entry;
  }

  /** The entry after a swap. Parameters that others have put there stay. */
  Table after(Table before, Swap swap) {
    Table entry = before.deepCopy();
    entry.setParameters(new HashMap<>(parameters(before)));
    if (swap instanceof Swap.OfTable table) {
      var base = table.base();
      describe(
          entry, base == null ? Map.of() : base.metadata().properties(), table.table().metadata());
    } else if (swap instanceof Swap.OfView view) {
      View base = view.base();
      describe(
          entry, base == null ? Map.of() : base.metadata().properties(), view.view().metadata());
    }
    put(entry, TABLE_TYPE, typeOf(swap.kind()));
    put(entry, METADATA_LOCATION, swap.next());
    put(entry, PREVIOUS_LOCATION, swap.expected());
    put(entry, "COLUMN_STATS_ACCURATE", null);
    return entry;
  }

  private void describe(Table entry, Map<String, String> oldProperties, TableMetadata table) {
    Map<String, String> properties = table.properties();
    boolean servesHive = settings.servesHive(properties);
    entry.setTableType(TableType.EXTERNAL_TABLE.name());
    entry.setSd(descriptor(table.schema(), table.location(), servesHive));
    copyProperties(entry, oldProperties, properties);
    put(entry, "storage_handler", servesHive ? HANDLERS + "StorageHandler" : null);
    put(entry, "uuid", table.tableUuid());
    put(entry, KEEP_STATISTICS, "true");
    // Of a table that is not external, the metastore moves and deletes the folder.
    put(entry, "EXTERNAL", "TRUE");
    putIfShort(entry, "current-schema", SchemaJson.toJson(table.schema()));
    putIfShort(
        entry,
        "default-partition-spec",
        table.spec().fields().isEmpty() ? null : LayoutJson.write(table.spec()).toString());
    putIfShort(
        entry,
        "default-sort-order",
        table.sortOrder().isUnsorted() ? null : LayoutJson.write(table.sortOrder()).toString());
    put(entry, "snapshot-count", String.valueOf(table.snapshots().size()));
    describe(entry, table.currentSnapshot());
  }

  private void describe(Table entry, Optional<Snapshot> current) {
    Map<String, String> summary = current.map(Snapshot::summary).orElse(Map.of());
    put(entry, "numFiles", summary.get("total-data-files"));
    put(entry, "numRows", summary.get("total-records"));
    put(entry, "totalSize", summary.get("total-files-size"));
    put(entry, "current-snapshot-id", current.map(s -> "" + s.snapshotId()).orElse(null));
    put(
        entry,
        "current-snapshot-timestamp-ms",
        current.map(s -> "" + s.timestampMillis()).orElse(null));
    putIfShort(
        entry, "current-snapshot-summary", summary.isEmpty() ? null : "" + Json.object(summary));
  }

  private void describe(Table entry, Map<String, String> oldProperties, ViewMetadata view) {
    Map<String, String> sqlByDialect = view.currentVersion().sqlByDialect();
    String sql = sqlByDialect.getOrDefault("hive", Iterables.getFirst(sqlByDialect.values(), ""));
    entry.setTableType(TableType.VIRTUAL_VIEW.name());
    entry.setViewOriginalText(sql);
    entry.setViewExpandedText(sql);
    entry.setSd(descriptor(view.schema(), view.location(), false));
    copyProperties(entry, oldProperties, view.properties());
    put(entry, "uuid", view.viewUuid());
    putIfShort(entry, "current-schema", SchemaJson.toJson(view.schema()));
  }

  private void copyProperties(Table entry, Map<String, String> old, Map<String, String> now) {
    old.keySet().forEach(key -> put(entry, parameterOf(key), null));
    now.forEach(
        (key, value) -> {
          if (key.equals(OWNER)) {
            entry.setOwner(value);
          } else if (key.length() <= MAX_KEY_LENGTH) {
            putIfShort(entry, parameterOf(key), value);
          }
        });
    // It decides how others commit, so no limit on descriptions may drop it.
    String locking = TableProperties.HIVE_LOCK_ENABLED.key();
    put(entry, locking, now.get(locking));
  }

  /** Hive has its own name for whether dropping a table may delete its files. */
  private static String parameterOf(String property) {
    return property.equals(TableProperties.GC_ENABLED.key()) ? PURGE : property;
  }

  private static StorageDescriptor descriptor(Schema schema, String location, boolean servesHive) {
    StorageDescriptor descriptor = new StorageDescriptor();
    descriptor.setCols(HiveColumns.of(schema));
    descriptor.setLocation(location);
    // The abstract formats make an engine that does not know Iceberg fail, and not read the folder.
    descriptor.setInputFormat(
        servesHive ? HANDLERS + "InputFormat" : "org.apache.hadoop.mapred.FileInputFormat");
    descriptor.setOutputFormat(
        servesHive ? HANDLERS + "OutputFormat" : "org.apache.hadoop.mapred.FileOutputFormat");
    String serDe =
        servesHive ? HANDLERS + "SerDe" : "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
    descriptor.setSerdeInfo(new SerDeInfo(null, serDe, new HashMap<>()));
    return descriptor;
  }

  private void putIfShort(Table entry, String key, @Nullable String value) {
    put(
        entry,
        key,
        value != null && value.length() <= settings.maxParameterLength() ? value : null);
  }

  private static void put(Table entry, String key, @Nullable String value) {
    if (value == null) {
      entry.getParameters().remove(key);
    } else {
      entry.getParameters().put(key, value);
    }
  }

  private static String typeOf(ObjectKind kind) {
    return kind == ObjectKind.TABLE ? "ICEBERG" : "ICEBERG-VIEW";
  }
}
