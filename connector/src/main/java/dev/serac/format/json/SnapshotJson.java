package dev.serac.format.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.serac.format.Operation;
import dev.serac.format.Snapshot;
import dev.serac.format.SnapshotRef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Snapshots and references as JSON. */
final class SnapshotJson {
  private static final Set<String> KNOWN =
      Set.of(
          "snapshot-id",
          "parent-snapshot-id",
          "sequence-number",
          "timestamp-ms",
          "summary",
          "manifest-list",
          "manifests",
          "schema-id",
          "first-row-id",
          "added-rows");

  private SnapshotJson() {}

  static Snapshot read(JsonNode node) {
    if (node.hasNonNull("key-id")) {
      throw JsonErrors.encrypted();
    }
    Map<String, String> summary = new LinkedHashMap<>(Json.strings(node, "summary"));
    String operation = summary.remove("operation");
    String manifestList = Json.textOrNull(node, "manifest-list");
    if (manifestList == null && !node.hasNonNull("manifests")) {
      throw new IllegalArgumentException("'manifest-list' is missing");
    }
    return new Snapshot(
        Json.longInteger(node, "snapshot-id"),
        idOrNull(node, "parent-snapshot-id"),
        Json.longInteger(node, "sequence-number", 0),
        Json.longInteger(node, "timestamp-ms"),
        operation(operation, !summary.isEmpty()),
        summary,
        manifestList,
        manifestList == null ? Json.list(node, "manifests", Json::asText) : List.of(),
        Json.integerOrNull(node, "schema-id"),
        Json.longOrNull(node, "first-row-id"),
        Json.longOrNull(node, "added-rows"),
        Json.otherFields(node, KNOWN));
  }

  /** Some writers put -1 for no snapshot. */
  static @Nullable Long idOrNull(JsonNode node, String field) {
    long id = Json.longInteger(node, field, -1);
    return id == -1 ? null : id;
  }

  static ObjectNode write(Snapshot snapshot, boolean withSequenceNumber) {
    ObjectNode node = Json.object();
    if (withSequenceNumber) {
      node.put("sequence-number", snapshot.sequenceNumber());
    }
    node.put("snapshot-id", snapshot.snapshotId());
    putIfSet(node, "parent-snapshot-id", snapshot.parentId());
    node.put("timestamp-ms", snapshot.timestampMillis());
    if (snapshot.operation() != null) {
      ObjectNode summary =
          node.putObject("summary").put("operation", snapshot.operation().toString());
      snapshot.summary().forEach((key, value) -> summary.putIfAbsent(key, summary.textNode(value)));
    }
    if (snapshot.manifestList() != null) {
      node.put("manifest-list", snapshot.manifestList());
    } else {
      node.set("manifests", Json.array(snapshot.manifests()));
    }
    putIfSet(node, "schema-id", snapshot.schemaId());
    putIfSet(node, "first-row-id", snapshot.firstRowId());
    putIfSet(node, "added-rows", snapshot.addedRows());
    Json.putOtherFields(node, snapshot.otherFields());
    return node;
  }

  static SnapshotRef readRef(JsonNode node) {
    return new SnapshotRef(
        Json.longInteger(node, "snapshot-id"),
        SnapshotRef.Kind.valueOf(Json.text(node, "type").toUpperCase(Locale.ROOT)),
        Json.integerOrNull(node, "min-snapshots-to-keep"),
        Json.longOrNull(node, "max-snapshot-age-ms"),
        Json.longOrNull(node, "max-ref-age-ms"));
  }

  static ObjectNode write(SnapshotRef ref) {
    ObjectNode node =
        Json.object()
            .put("snapshot-id", ref.snapshotId())
            .put("type", ref.isTag() ? "tag" : "branch");
    putIfSet(node, "min-snapshots-to-keep", ref.minSnapshotsToKeep());
    putIfSet(node, "max-snapshot-age-ms", ref.maxSnapshotAgeMillis());
    putIfSet(node, "max-ref-age-ms", ref.maxRefAgeMillis());
    return node;
  }

  private static @Nullable Operation operation(@Nullable String name, boolean hasSummary) {
    if (name == null) {
      // A summary must name one, and an overwrite is what conflict checks assume the least of.
      return hasSummary ? Operation.OVERWRITE : null;
    }
    return Operation.valueOf(name.toUpperCase(Locale.ROOT));
  }

  private static void putIfSet(ObjectNode node, String field, @Nullable Number value) {
    if (value != null) {
      node.put(field, value.longValue());
    }
  }
}
