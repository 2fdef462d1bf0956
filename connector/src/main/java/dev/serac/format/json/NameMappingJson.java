package dev.serac.format.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.serac.format.NameMapping;
import dev.serac.format.properties.TableProperties;
import java.util.Map;
import java.util.Optional;

/** Name mappings as JSON, the value of {@link TableProperties#NAME_MAPPING}. */
public final class NameMappingJson {
  private NameMappingJson() {}

  /** The mapping that a table with these properties has. */
  public static Optional<NameMapping> in(Map<String, String> properties) {
    return TableProperties.NAME_MAPPING.in(properties).map(NameMappingJson::fromJson);
  }

  public static NameMapping fromJson(String json) {
    try {
      return read(Json.parse(json));
    } catch (IllegalArgumentException e) {
      throw JsonErrors.badNameMapping(e);
    }
  }

  public static String toJson(NameMapping mapping) {
    return write(mapping).toString();
  }

  private static NameMapping read(JsonNode array) {
    return new NameMapping(
        Json.asList(
            array,
            entry ->
                new NameMapping.Entry(
                    Json.integerOrNull(entry, "field-id"),
                    Json.list(entry, "names", Json::asText),
                    entry.hasNonNull("fields") ? read(entry.get("fields")) : NameMapping.EMPTY)));
  }

  private static JsonNode write(NameMapping mapping) {
    return Json.array(
        mapping.entries(),
        entry -> {
          ObjectNode node = Json.object();
          if (entry.fieldId() != null) {
            node.put("field-id", entry.fieldId());
          }
          node.set("names", Json.array(entry.names()));
          if (!entry.children().entries().isEmpty()) {
            node.set("fields", write(entry.children()));
          }
          return node;
        });
  }
}
