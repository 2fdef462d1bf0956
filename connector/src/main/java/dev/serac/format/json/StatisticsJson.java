package dev.serac.format.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.serac.format.PartitionStatisticsFile;
import dev.serac.format.StatisticsFile;

/** The entries for statistics files in table metadata. */
final class StatisticsJson {
  private StatisticsJson() {}

  static StatisticsFile read(JsonNode node) {
    return new StatisticsFile(
        Json.longInteger(node, "snapshot-id"),
        Json.text(node, "statistics-path"),
        Json.longInteger(node, "file-size-in-bytes"),
        Json.longInteger(node, "file-footer-size-in-bytes"),
        Json.textOrNull(node, "key-metadata"),
        Json.list(node, "blob-metadata", StatisticsJson::readBlob));
  }

  static ObjectNode write(StatisticsFile file) {
    ObjectNode node =
        Json.object()
            .put("snapshot-id", file.snapshotId())
            .put("statistics-path", file.location())
            .put("file-size-in-bytes", file.fileSizeBytes())
            .put("file-footer-size-in-bytes", file.footerSizeBytes());
    if (file.keyMetadata() != null) {
      node.put("key-metadata", file.keyMetadata());
    }
    return node.set("blob-metadata", Json.array(file.blobs(), StatisticsJson::writeBlob));
  }

  static PartitionStatisticsFile readPartitionStatistics(JsonNode node) {
    return new PartitionStatisticsFile(
        Json.longInteger(node, "snapshot-id"),
        Json.text(node, "statistics-path"),
        Json.longInteger(node, "file-size-in-bytes"));
  }

  static ObjectNode write(PartitionStatisticsFile file) {
    return Json.object()
        .put("snapshot-id", file.snapshotId())
        .put("statistics-path", file.location())
        .put("file-size-in-bytes", file.fileSizeBytes());
  }

  private static StatisticsFile.Blob readBlob(JsonNode node) {
    return new StatisticsFile.Blob(
        Json.text(node, "type"),
        Json.longInteger(node, "snapshot-id"),
        Json.longInteger(node, "sequence-number"),
        Json.list(node, "fields", Json::asInt),
        Json.strings(node, "properties"));
  }

  private static JsonNode writeBlob(StatisticsFile.Blob blob) {
    ObjectNode node =
        Json.object()
            .put("type", blob.type())
            .put("snapshot-id", blob.snapshotId())
            .put("sequence-number", blob.sequenceNumber());
    node.set("fields", Json.array(blob.fieldIds()));
    if (!blob.properties().isEmpty()) {
      node.set("properties", Json.object(blob.properties()));
    }
    return node;
  }
}
