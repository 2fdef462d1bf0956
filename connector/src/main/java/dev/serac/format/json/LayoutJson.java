package dev.serac.format.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.SortField;
import dev.serac.format.SortOrder;
import dev.serac.format.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Partition specs and sort orders as JSON. */
public final class LayoutJson {
  private LayoutJson() {}

  public static ObjectNode write(PartitionSpec spec) {
    return Json.object().put("spec-id", spec.specId()).set("fields", writeFields(spec));
  }

  /** The bare list of fields, as manifests and format 1 hold a spec. */
  public static ArrayNode writeFields(PartitionSpec spec) {
    return Json.array(
        spec.fields(),
        field ->
            writeSource(
                    Json.object().put("name", field.name()), field.transform(), field.sourceId())
                .put("field-id", field.fieldId()));
  }

  public static ObjectNode write(SortOrder order) {
    ArrayNode fields =
        Json.array(
            order.fields(),
            field ->
                writeSource(Json.object(), field.transform(), field.sourceId())
                    .put("direction", field.ascending() ? "asc" : "desc")
                    .put("null-order", field.nullsFirst() ? "nulls-first" : "nulls-last"));
    return Json.object().put("order-id", order.orderId()).set("fields", fields);
  }

  static PartitionSpec readSpec(JsonNode node) {
    return readSpec(Json.integer(node, "spec-id"), Json.required(node, "fields"));
  }

  /** The reverse of {@link #writeFields}. */
  public static PartitionSpec readSpec(int specId, JsonNode fieldList) {
    List<PartitionField> fields = new ArrayList<>();
    for (JsonNode field : Json.expect(fieldList, fieldList.isArray(), "an array")) {
      // Early format 1 stored no field ids, and counted them from 1000.
      int fieldId = Json.integer(field, "field-id", PartitionSpec.FIRST_FIELD_ID + fields.size());
      fields.add(
          new PartitionField(
              sourceIds(field).get(0), fieldId, Json.text(field, "name"), readTransform(field)));
    }
    return new PartitionSpec(specId, fields);
  }

  static SortOrder readOrder(JsonNode node) {
    return new SortOrder(
        Json.integer(node, "order-id"),
        Json.list(
            node,
            "fields",
            field ->
                new SortField(
                    sourceIds(field).get(0),
                    readTransform(field),
                    isFirstOf(field, "direction", "asc", "desc"),
                    isFirstOf(field, "null-order", "nulls-first", "nulls-last"))));
  }

  private static ObjectNode writeSource(ObjectNode node, Transform transform, int sourceId) {
    node.put("transform", transform.toString());
    if (transform instanceof Transform.Unknown unknown && !unknown.sourceIds().isEmpty()) {
      return node.set("source-ids", Json.array(unknown.sourceIds()));
    }
    return node.put("source-id", sourceId);
  }

  private static Transform readTransform(JsonNode field) {
    String name = Json.text(field, "transform");
    List<Integer> sourceIds = sourceIds(field);
    return sourceIds.size() > 1 ? new Transform.Unknown(name, sourceIds) : Transform.parse(name);
  }

  private static List<Integer> sourceIds(JsonNode field) {
    List<Integer> ids = Json.list(field, "source-ids", Json::asInt);
    return ids.isEmpty() ? List.of(Json.integer(field, "source-id")) : ids;
  }

  private static boolean isFirstOf(JsonNode object, String field, String first, String second) {
    String word = Json.text(object, field).toLowerCase(Locale.ROOT);
    Json.expect(
        object.get(field), word.equals(first) || word.equals(second), first + " or " + second);
    return word.equals(first);
  }
}
