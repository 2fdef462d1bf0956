package dev.serac.format.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.MapMaker;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.format.TableMetadata.MetadataLogEntry;
import dev.serac.format.TableMetadata.SnapshotLogEntry;
import java.io.IOException;
import java.util.Map;

/** Writes table metadata. What grows with the table's history is streamed. */
final class TableMetadataWriter {
  // Each commit writes all earlier snapshots again, so their text is kept while they live. The keys
  // are compared by identity.
  private static final Map<Snapshot, SerializedString> FORMAT_1_TEXT =
      new MapMaker().weakKeys().makeMap();
  private static final Map<Snapshot, SerializedString> LATER_TEXT =
      new MapMaker().weakKeys().makeMap();

  private TableMetadataWriter() {}

  static void write(TableMetadata table, JsonGenerator out) throws IOException {
    out.writeStartObject();
    Json.writeFields(out, head(table));
    boolean sequenced = table.formatVersion() >= 2;
    Map<Snapshot, SerializedString> texts = sequenced ? LATER_TEXT : FORMAT_1_TEXT;
    out.writeArrayFieldStart("snapshots");
    for (Snapshot snapshot : table.snapshots().values()) {
      SerializedString text = texts.get(snapshot);
      if (text == null) {
        text = new SerializedString(SnapshotJson.write(snapshot, sequenced).toString());
        texts.put(snapshot, text);
      }
      out.writeRawValue(text);
    }
    out.writeEndArray();
    out.writeArrayFieldStart("snapshot-log");
    for (SnapshotLogEntry entry : table.snapshotLog()) {
      out.writeStartObject();
      out.writeNumberField("timestamp-ms", entry.timestampMillis());
      out.writeNumberField("snapshot-id", entry.snapshotId());
      out.writeEndObject();
    }
    out.writeEndArray();
    out.writeArrayFieldStart("metadata-log");
    for (MetadataLogEntry entry : table.metadataLog()) {
      out.writeStartObject();
      out.writeNumberField("timestamp-ms", entry.timestampMillis());
      out.writeStringField("metadata-file", entry.location());
      out.writeEndObject();
    }
    out.writeEndArray();
    out.writeEndObject();
  }

  private static ObjectNode head(TableMetadata table) {
    int version = table.formatVersion();
    ObjectNode node = Json.object().put("format-version", version);
    if (table.tableUuid() != null) {
      node.put("table-uuid", table.tableUuid());
    }
    node.put("location", table.location());
    if (version == 1) {
      node.set("schema", SchemaJson.write(table.schema()));
      node.set("partition-spec", LayoutJson.writeFields(table.spec()));
    } else {
      node.put("last-sequence-number", table.lastSequenceNumber());
    }
    node.put("last-updated-ms", table.lastUpdatedMillis());
    node.put("last-column-id", table.lastColumnId());
    node.put("current-schema-id", table.currentSchemaId());
    node.set("schemas", Json.array(table.schemas().values(), SchemaJson::write));
    node.put("default-spec-id", table.defaultSpecId());
    node.set("partition-specs", Json.array(table.specs().values(), LayoutJson::write));
    node.put("last-partition-id", table.lastPartitionId());
    node.put("default-sort-order-id", table.defaultSortOrderId());
    node.set("sort-orders", Json.array(table.sortOrders().values(), LayoutJson::write));
    node.set("properties", Json.object(table.properties()));
    // Older readers of formats 1 and 2 insist on the field, and take -1 for no snapshot.
    Long none = version < 3 ? Long.valueOf(-1) : null;
    node.put("current-snapshot-id", table.currentSnapshot().map(Snapshot::snapshotId).orElse(none));
    if (version >= 3) {
      node.put("next-row-id", table.nextRowId());
    }
    ObjectNode refs = node.putObject("refs");
    table.refs().forEach((name, ref) -> refs.set(name, SnapshotJson.write(ref)));
    node.set("statistics", Json.array(table.statistics(), StatisticsJson::write));
    node.set(
        "partition-statistics", Json.array(table.partitionStatistics(), StatisticsJson::write));
    Json.putOtherFields(node, table.otherFields());
    return node;
  }
}
