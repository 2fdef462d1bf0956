package dev.serac.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.serac.format.SizeLimit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Strict access to the fields of JSON objects. A field that is missing or of the wrong type is an
 * {@link IllegalArgumentException}, which the caller turns into an error that names the source.
 */
public final class Json {
  /** A token of a few bytes can take about half as many as this in a tree of nodes. */
  private static final int HEAP_BYTES_PER_TOKEN = 128;

  static final ObjectMapper MAPPER =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder()
                      .maxDocumentLength(SizeLimit.METADATA_JSON.bytes())
                      .maxStringLength(SizeLimit.METADATA_JSON.bytes() / 2)
                      .maxTokenCount(Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_TOKEN)
                      .build())
              .build());

  private Json() {}

  public static JsonNode parse(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e.getOriginalMessage(), e);
    }
  }

  public static JsonNode parse(byte[] utf8) throws IOException {
    return MAPPER.readTree(utf8);
  }

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  public static ObjectNode object(Map<String, String> strings) {
    ObjectNode object = object();
    strings.forEach(object::put);
    return object;
  }

  public static <T> ArrayNode array(Collection<T> values, Function<T, JsonNode> write) {
    ArrayNode array = MAPPER.createArrayNode();
    values.forEach(value -> array.add(write.apply(value)));
    return array;
  }

  /** An array of strings or numbers. */
  public static ArrayNode array(Collection<?> scalars) {
    return MAPPER.valueToTree(scalars);
  }

  public static JsonNode required(JsonNode object, String field) {
    if (!object.hasNonNull(field)) {
      throw new IllegalArgumentException("'" + field + "' is missing");
    }
    return object.get(field);
  }

  public static String text(JsonNode object, String field) {
    return asText(required(object, field));
  }

  public static @Nullable String textOrNull(JsonNode object, String field) {
    return object.hasNonNull(field) ? text(object, field) : null;
  }

  static int integer(JsonNode object, String field) {
    return asInt(required(object, field));
  }

  static int integer(JsonNode object, String field, int otherwise) {
    return object.hasNonNull(field) ? integer(object, field) : otherwise;
  }

  static @Nullable Integer integerOrNull(JsonNode object, String field) {
    return object.hasNonNull(field) ? integer(object, field) : null;
  }

  static long longInteger(JsonNode object, String field) {
    return asLong(required(object, field));
  }

  static long longInteger(JsonNode object, String field, long otherwise) {
    return object.hasNonNull(field) ? longInteger(object, field) : otherwise;
  }

  static @Nullable Long longOrNull(JsonNode object, String field) {
    return object.hasNonNull(field) ? longInteger(object, field) : null;
  }

  static boolean bool(JsonNode object, String field) {
    return asBoolean(required(object, field));
  }

  /** The elements of an array field; none if the field is missing. */
  public static <T> List<T> list(JsonNode object, String field, Function<JsonNode, T> read) {
    return object.hasNonNull(field) ? asList(object.get(field), read) : List.of();
  }

  /** A map of strings, in order; empty if the field is missing. Null values are left out. */
  public static Map<String, String> strings(JsonNode object, String field) {
    Map<String, String> strings = new LinkedHashMap<>();
    if (object.hasNonNull(field)) {
      JsonNode map = expect(object.get(field), object.get(field).isObject(), "an object");
      for (Map.Entry<String, JsonNode> entry : map.properties()) {
        JsonNode value = entry.getValue();
        if (!value.isNull()) {
          strings.put(entry.getKey(), expect(value, value.isValueNode(), "a string").asText());
        }
      }
    }
    return Collections.unmodifiableMap(strings);
  }

  /** The JSON text of each field that is not one of these. */
  static Map<String, String> otherFields(JsonNode object, Set<String> known) {
    Map<String, String> others = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      if (!known.contains(entry.getKey())) {
        others.put(entry.getKey(), entry.getValue().toString());
      }
    }
    return others.isEmpty() ? Map.of() : Collections.unmodifiableMap(others);
  }

  static void putOtherFields(ObjectNode object, Map<String, String> otherFields) {
    otherFields.forEach((name, text) -> object.set(name, parse(text)));
  }

  static void writeFields(JsonGenerator out, ObjectNode object) throws IOException {
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      out.writeFieldName(entry.getKey());
      out.writeTree(entry.getValue());
    }
  }

  public static <T> List<T> asList(JsonNode array, Function<JsonNode, T> read) {
    List<T> values = new ArrayList<>(array.size());
    expect(array, array.isArray(), "an array").forEach(element -> values.add(read.apply(element)));
    return Collections.unmodifiableList(values);
  }

  public static String asText(JsonNode node) {
    return expect(node, node.isTextual(), "a string").textValue();
  }

  static int asInt(JsonNode node) {
    return expect(node, node.isIntegralNumber() && node.canConvertToInt(), "an int").intValue();
  }

  static long asLong(JsonNode node) {
    return expect(node, node.isIntegralNumber() && node.canConvertToLong(), "a long").longValue();
  }

  static boolean asBoolean(JsonNode node) {
    return expect(node, node.isBoolean(), "a boolean").booleanValue();
  }

  static JsonNode expect(JsonNode node, boolean fits, String expected) {
    if (!fits) {
      String found = StringUtils.abbreviate(node.toString(), 60);
      throw new IllegalArgumentException("expected " + expected + ", but found " + found);
    }
    return node;
  }
}
