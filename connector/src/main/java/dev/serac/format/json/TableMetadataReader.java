package dev.serac.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.format.SnapshotRef;
import dev.serac.format.SortOrder;
import dev.serac.format.TableMetadata;
import dev.serac.format.TableMetadata.MetadataLogEntry;
import dev.serac.format.TableMetadata.SnapshotLogEntry;
import dev.serac.format.properties.TableProperties;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads one table metadata document of format 1, 2 or 3. */
final class TableMetadataReader {
  private static final Set<String> KNOWN =
      Set.of(
          "format-version",
          "table-uuid",
          "location",
          "last-sequence-number",
          "last-updated-ms",
          "last-column-id",
          "schema",
          "schemas",
          "current-schema-id",
          "partition-spec",
          "partition-specs",
          "default-spec-id",
          "last-partition-id",
          "sort-orders",
          "default-sort-order-id",
          "properties",
          "current-snapshot-id",
          "refs",
          "snapshots",
          "snapshot-log",
          "metadata-log",
          "statistics",
          "partition-statistics",
          "next-row-id");

  private final ObjectNode root = Json.object();
  private final Map<Long, Snapshot> snapshots = new LinkedHashMap<>();

  private TableMetadataReader() {}

  static TableMetadata read(JsonParser in) throws IOException {
    TableMetadataReader reader = new TableMetadataReader();
    if (in.nextToken() != JsonToken.START_OBJECT) {
      throw new IllegalArgumentException("it holds no JSON object");
    }
    while (in.nextToken() == JsonToken.FIELD_NAME) {
      reader.readField(in.currentName(), in);
    }
    return reader.assemble();
  }

  /** Snapshots are most of a file, so only one of them is held as a tree at a time. */
  private void readField(String name, JsonParser in) throws IOException {
    if (in.nextToken() == JsonToken.START_ARRAY && name.equals("snapshots")) {
      while (in.nextToken() != JsonToken.END_ARRAY) {
        Snapshot snapshot = SnapshotJson.read(Json.MAPPER.readTree(in));
        check(
            snapshots.put(snapshot.snapshotId(), snapshot) == null,
            "a snapshot id occurs twice",
            snapshot.snapshotId());
      }
      return;
    }
    root.set(name, Json.MAPPER.readTree(in));
    // At once, as the rest of a newer format may look like damage.
    if (name.equals("format-version")) {
      int version = Json.integer(root, name);
      if (version < 1 || version > TableMetadata.NEWEST_FORMAT_VERSION) {
        throw JsonErrors.unknownFormatVersion(version, TableMetadata.NEWEST_FORMAT_VERSION);
      }
    }
  }

  private TableMetadata assemble() {
    if (root.has("view-uuid")) {
      throw JsonErrors.viewAsTable();
    }
    int version = Json.integer(root, "format-version");
    Map<String, String> properties = Json.strings(root, "properties");
    if (TableProperties.ENCRYPTION_KEY_ID.in(properties).isPresent()
        || !root.path("encryption-keys").isEmpty()) {
      throw JsonErrors.encrypted();
    }
    Map<Integer, Schema> schemas = Maps.uniqueIndex(schemas(), Schema::schemaId);
    Map<Integer, PartitionSpec> specs = Maps.uniqueIndex(specs(), PartitionSpec::specId);
    Map<Integer, SortOrder> orders = Maps.uniqueIndex(sortOrders(), SortOrder::orderId);
    // A counter that is too low would hand out an id again, so each is at least what is in use.
    return new TableMetadata(
        version,
        version == 1 ? Json.textOrNull(root, "table-uuid") : Json.text(root, "table-uuid"),
        Json.text(root, "location"),
        snapshots.values().stream()
            .mapToLong(Snapshot::sequenceNumber)
            .reduce(version == 1 ? 0 : Json.longInteger(root, "last-sequence-number"), Math::max),
        Json.longInteger(root, "last-updated-ms"),
        schemas.values().stream()
            .mapToInt(Schema::highestFieldId)
            .reduce(Json.integer(root, "last-column-id"), Math::max),
        schemas,
        chosenId("current-schema-id", schemas),
        specs,
        chosenId("default-spec-id", specs),
        specs.values().stream()
            .mapToInt(PartitionSpec::highestFieldId)
            .reduce(Json.integer(root, "last-partition-id", 0), Math::max),
        orders,
        chosenId("default-sort-order-id", orders),
        properties,
        Collections.unmodifiableMap(snapshots),
        refs(),
        Json.list(root, "snapshot-log", TableMetadataReader::snapshotLogEntry),
        Json.list(root, "metadata-log", TableMetadataReader::metadataLogEntry),
        Json.list(root, "statistics", StatisticsJson::read),
        Json.list(root, "partition-statistics", StatisticsJson::readPartitionStatistics),
        version < 3 ? 0 : Json.longInteger(root, "next-row-id"),
        Json.otherFields(root, KNOWN));
  }

  private List<Schema> schemas() {
    return root.hasNonNull("schemas")
        ? Json.list(root, "schemas", SchemaJson::read)
        : List.of(SchemaJson.read(Json.required(root, "schema")));
  }

  private List<PartitionSpec> specs() {
    return root.hasNonNull("partition-specs")
        ? Json.list(root, "partition-specs", LayoutJson::readSpec)
        : List.of(LayoutJson.readSpec(0, Json.required(root, "partition-spec")));
  }

  private List<SortOrder> sortOrders() {
    List<SortOrder> orders = Json.list(root, "sort-orders", LayoutJson::readOrder);
    return orders.isEmpty() ? List.of(SortOrder.UNSORTED) : orders;
  }

  private int chosenId(String field, Map<Integer, ?> byId) {
    if (!root.hasNonNull(field) && byId.size() == 1) {
      return byId.keySet().iterator().next();
    }
    int id = Json.integer(root, field);
    check(byId.containsKey(id), "nothing has the id that '" + field + "' names", id);
    return id;
  }

  private Map<String, SnapshotRef> refs() {
    Map<String, SnapshotRef> refs = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> ref : root.path("refs").properties()) {
      refs.put(ref.getKey(), SnapshotJson.readRef(ref.getValue()));
    }
    Long current = SnapshotJson.idOrNull(root, "current-snapshot-id");
    if (current != null) {
      SnapshotRef main =
          refs.computeIfAbsent(SnapshotRef.MAIN, name -> SnapshotRef.branch(current));
      check(main.snapshotId() == current, "main is not at the current snapshot", current);
    }
    // Left unchecked, such a reference would read as an empty table.
    refs.forEach(
        (name, ref) ->
            check(
                snapshots.containsKey(ref.snapshotId()),
                name + " refers to a missing snapshot",
                ref.snapshotId()));
    return Collections.unmodifiableMap(refs);
  }

  private static SnapshotLogEntry snapshotLogEntry(JsonNode node) {
    return new SnapshotLogEntry(
        Json.longInteger(node, "timestamp-ms"), Json.longInteger(node, "snapshot-id"));
  }

  private static MetadataLogEntry metadataLogEntry(JsonNode node) {
    return new MetadataLogEntry(
        Json.longInteger(node, "timestamp-ms"), Json.text(node, "metadata-file"));
  }

  private static void check(boolean holds, String problem, long id) {
    if (!holds) {
      throw new IllegalArgumentException(problem + " (" + id + ")");
    }
  }
}
