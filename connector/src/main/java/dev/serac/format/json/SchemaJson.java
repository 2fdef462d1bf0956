package dev.serac.format.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Maps;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Schemas and types as JSON. */
public final class SchemaJson {
  private static final Map<String, Type> SIMPLE = Maps.uniqueIndex(Type.SIMPLE, Type::toString);
  private static final Pattern DECIMAL =
      Pattern.compile("(?i)decimal\\s*\\(\\s*(\\d+)\\s*,\\s*(-?\\d+)\\s*\\)");
  private static final Pattern FIXED = Pattern.compile("(?i)fixed\\s*\\[\\s*(\\d+)\\s*]");
  private static final Pattern GEOMETRY = Pattern.compile("(?i)geometry\\s*(?:\\((.+)\\))?");
  private static final Pattern GEOGRAPHY =
      Pattern.compile("(?i)geography\\s*(?:\\(([^,]+)(?:,\\s*(\\w+)\\s*)?\\))?");

  private SchemaJson() {}

  public static String toJson(Schema schema) {
    return write(schema).toString();
  }

  /** Fails with an {@link IllegalArgumentException} on text that is not a schema. */
  public static Schema fromJson(String json) {
    return read(Json.parse(json));
  }

  public static ObjectNode write(Schema schema) {
    ObjectNode node = Json.object().put("type", "struct").put("schema-id", schema.schemaId());
    if (!schema.identifierFieldIds().isEmpty()) {
      node.set("identifier-field-ids", Json.array(schema.identifierFieldIds()));
    }
    return node.set("fields", Json.array(schema.columns(), SchemaJson::writeField));
  }

  static Schema read(JsonNode node) {
    Schema schema =
        new Schema(
            Json.integer(node, "schema-id", 0),
            readFields(node, 1),
            Json.list(node, "identifier-field-ids", Json::asInt));
    if (countFields(schema.asStruct()) != schema.fieldIds().size()) {
      throw new IllegalArgumentException("schema " + schema.schemaId() + " repeats a field id");
    }
    return schema;
  }

  private static int countFields(Type type) {
    return type.fields().stream().mapToInt(field -> 1 + countFields(field.type())).sum();
  }

  private static JsonNode writeField(Field field) {
    ObjectNode node =
        Json.object()
            .put("id", field.id())
            .put("name", field.name())
            .put("required", field.required());
    node.set("type", writeType(field.type()));
    if (field.doc() != null) {
      node.put("doc", field.doc());
    }
    if (field.initialDefault() != null) {
      node.set("initial-default", ValueJson.write(field.type(), field.initialDefault()));
    }
    if (field.writeDefault() != null) {
      node.set("write-default", ValueJson.write(field.type(), field.writeDefault()));
    }
    return node;
  }

  private static JsonNode writeType(Type type) {
    if (type instanceof Type.Struct) {
      return Json.object()
          .put("type", "struct")
          .set("fields", Json.array(type.fields(), SchemaJson::writeField));
    }
    if (type instanceof Type.ListOf list) {
      return writePart(Json.object().put("type", "list"), list.element())
          .put("element-required", list.element().required());
    }
    if (type instanceof Type.MapOf map) {
      return writePart(writePart(Json.object().put("type", "map"), map.key()), map.value())
          .put("value-required", map.value().required());
    }
    return TextNode.valueOf(type.toString());
  }

  private static ObjectNode writePart(ObjectNode node, Field part) {
    return node.put(part.name() + "-id", part.id()).set(part.name(), writeType(part.type()));
  }

  private static List<Field> readFields(JsonNode struct, int depth) {
    return Json.asList(Json.required(struct, "fields"), field -> readField(field, depth));
  }

  private static Field readField(JsonNode node, int depth) {
    Type type = readType(Json.required(node, "type"), depth);
    return new Field(
        Json.integer(node, "id"),
        Json.text(node, "name"),
        Json.bool(node, "required"),
        type,
        Json.textOrNull(node, "doc"),
        ValueJson.read(type, node.path("initial-default")),
        ValueJson.read(type, node.path("write-default")));
  }

  private static Type readType(JsonNode node, int depth) {
    if (depth > Schema.MAX_DEPTH) {
      throw JsonErrors.nestedTooDeeply();
    }
    if (node.isTextual()) {
      return readPrimitive(node.textValue().strip());
    }
    String kind = Json.text(node, "type");
    return switch (kind) {
      case "struct" -> new Type.Struct(readFields(node, depth + 1));
      case "list" ->
          new Type.ListOf(
              Json.integer(node, "element-id"),
              Json.bool(node, "element-required"),
              readType(Json.required(node, "element"), depth + 1));
      case "map" ->
          new Type.MapOf(
              Json.integer(node, "key-id"),
              readType(Json.required(node, "key"), depth + 1),
              Json.integer(node, "value-id"),
              Json.bool(node, "value-required"),
              readType(Json.required(node, "value"), depth + 1));
      default -> throw JsonErrors.unknownType(kind);
    };
  }

  private static Type readPrimitive(String name) {
    Type simple = SIMPLE.get(name.toLowerCase(Locale.ROOT));
    if (simple != null) {
      return simple;
    }
    Matcher match = DECIMAL.matcher(name);
    if (match.matches()) {
      return new Type.Decimal(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2)));
    }
    if (match.usePattern(FIXED).matches()) {
      return new Type.Fixed(Integer.parseInt(match.group(1)));
    }
    if (match.usePattern(GEOMETRY).matches()) {
      return new Type.Geometry(crs(match));
    }
    if (match.usePattern(GEOGRAPHY).matches()) {
      String algorithm =
          Objects.requireNonNullElse(match.group(2), Type.Geography.DEFAULT_ALGORITHM);
      return new Type.Geography(crs(match), algorithm.toLowerCase(Locale.ROOT));
    }
    throw JsonErrors.unknownType(name);
  }

  private static String crs(Matcher match) {
    return Objects.requireNonNullElse(match.group(1), Type.Geometry.DEFAULT_CRS).strip();
  }
}
