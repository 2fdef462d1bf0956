package dev.serac.format.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.serac.format.Field;
import dev.serac.format.Type;
import java.util.Locale;
import java.util.Set;

/** Names and primitive types as the JSON of an Avro schema spells them. */
public final class AvroTypes {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private AvroTypes() {}

  /** A legal name that its record does not have yet. It is added to those that are taken. */
  public static String newName(Field field, Set<String> taken) {
    String name = legalName(field.name());
    while (!taken.add(name)) {
      name += "_";
    }
    return name;
  }

  /** Avro allows only ASCII letters, digits and underscores. Readers go by the field id. */
  private static String legalName(String name) {
    StringBuilder legal = new StringBuilder();
    for (int point : name.codePoints().toArray()) {
      if (point < 128 && (point == '_' || Character.isLetterOrDigit(point))) {
        legal.appendCodePoint(point);
      } else {
        legal.append("_x").append(Integer.toHexString(point).toUpperCase(Locale.ROOT));
      }
    }
    return legal.isEmpty() || Character.isDigit(legal.charAt(0)) ? "_" + legal : legal.toString();
  }

  public static JsonNode primitive(Field field) {
    Type type = field.type();
    return switch (type.kind()) {
      case BOOLEAN, INT, LONG, FLOAT, DOUBLE, STRING -> JSON.textNode(type.toString());
      case BINARY -> JSON.textNode("bytes");
      case DATE -> logical("int", "date");
      case TIME -> logical("long", "time-micros");
      case TIMESTAMP -> logical("long", "timestamp-micros").put("adjust-to-utc", false);
      case TIMESTAMPTZ -> logical("long", "timestamp-micros").put("adjust-to-utc", true);
      case TIMESTAMP_NS -> logical("long", "timestamp-nanos").put("adjust-to-utc", false);
      case TIMESTAMPTZ_NS -> logical("long", "timestamp-nanos").put("adjust-to-utc", true);
      case UUID -> fixed(field, 16).put("logicalType", "uuid");
      case FIXED -> fixed(field, ((Type.Fixed) type).length());
      case DECIMAL -> {
        Type.Decimal decimal = (Type.Decimal) type;
        yield fixed(field, decimal.fixedLength())
            .put("logicalType", "decimal")
            .put("precision", decimal.precision())
            .put("scale", decimal.scale());
      }
      // Only a void transform has such a partition type, and its values are all null.
      case UNKNOWN, VARIANT, GEOMETRY, GEOGRAPHY, STRUCT, LIST, MAP -> JSON.textNode("int");
    };
  }

  private static ObjectNode logical(String type, String logicalType) {
    return JSON.objectNode().put("type", type).put("logicalType", logicalType);
  }

  private static ObjectNode fixed(Field field, int size) {
    return JSON.objectNode()
        .put("type", "fixed")
        .put("name", "fixed_" + field.id())
        .put("size", size);
  }
}
