package dev.serac.format.puffin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.serac.format.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The JSON payload at the end of a Puffin file. */
record PuffinFooter(List<BlobMetadata> blobs, Map<String, String> properties) {
  /** "PFA1", as a little-endian int. */
  static final int MAGIC = 0x31414650;

  /** The payload's size, the flags and the magic, which follow the payload. */
  static final int TRAILER_BYTES = 12;

  private static final ObjectMapper JSON = new ObjectMapper();

  byte[] toJson() throws IOException {
    ObjectNode root = JSON.createObjectNode();
    ArrayNode nodes = root.putArray("blobs");
    for (BlobMetadata blob : blobs) {
      ObjectNode node = nodes.addObject().put("type", blob.type());
      ArrayNode fields = node.putArray("fields");
      blob.fields().forEach(fields::add);
      node.put("snapshot-id", blob.snapshotId())
          .put("sequence-number", blob.sequenceNumber())
          .put("offset", blob.offset())
          .put("length", blob.length());
      if (blob.compressionCodec() != null) {
        node.put("compression-codec", blob.compressionCodec());
      }
      putProperties(node, blob.properties());
    }
    putProperties(root, properties);
    return JSON.writeValueAsBytes(root);
  }

  static PuffinFooter fromJson(byte[] json) throws IOException {
    JsonNode root = Json.parse(json);
    List<BlobMetadata> blobs = new ArrayList<>();
    for (JsonNode node : root.required("blobs")) {
      List<Integer> fields = new ArrayList<>();
      node.required("fields").forEach(field -> fields.add(field.asInt()));
      blobs.add(
          new BlobMetadata(
              node.required("type").asText(),
              fields,
              node.required("snapshot-id").asLong(),
              node.required("sequence-number").asLong(),
              node.required("offset").asLong(),
              node.required("length").asLong(),
              node.path("compression-codec").textValue(),
              propertiesOf(node)));
    }
    return new PuffinFooter(List.copyOf(blobs), propertiesOf(root));
  }

  private static void putProperties(ObjectNode parent, Map<String, String> properties) {
    ObjectNode node = parent.putObject("properties");
    new TreeMap<>(properties).forEach(node::put);
  }

  private static Map<String, String> propertiesOf(JsonNode parent) {
    Map<String, String> properties = new HashMap<>();
    for (Map.Entry<String, JsonNode> property : parent.path("properties").properties()) {
      properties.put(property.getKey(), property.getValue().asText());
    }
    return Map.copyOf(properties);
  }
}
