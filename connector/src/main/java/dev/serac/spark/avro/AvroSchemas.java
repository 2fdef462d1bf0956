package dev.serac.spark.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.serac.format.Field;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.format.avro.AvroTypes;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;

/** The Avro schema of a data file, with field ids where the specification puts them. */
public final class AvroSchemas {
  public static final String FIELD_ID = "field-id";

  private static final ObjectMapper JSON = new ObjectMapper();

  private AvroSchemas() {}

  static Schema of(Type.Struct columns) {
    return new Schema.Parser().parse(record("table", columns.fields()).toString());
  }

  /** Whether a union of null and the type holds the field's values. */
  static boolean isUnion(Field field) {
    return !field.required() && field.type().kind() != Type.Kind.UNKNOWN;
  }

  private static ObjectNode record(String name, List<Field> fields) {
    ObjectNode record = JSON.createObjectNode().put("type", "record").put("name", name);
    ArrayNode stored = record.putArray("fields");
    Set<String> taken = new HashSet<>();
    for (Field field : fields) {
      ObjectNode entry = stored.addObject().put("name", AvroTypes.newName(field, taken));
      entry.put(FIELD_ID, field.id()).set("type", nullable(field));
      if (field.writeDefault() != null && !field.type().isNested()) {
        entry.set("default", defaultValue(field.type(), field.writeDefault()));
      } else if (!field.required()) {
        entry.putNull("default");
      }
    }
    return record;
  }

  private static JsonNode nullable(Field field) {
    return isUnion(field) ? JSON.createArrayNode().add("null").add(type(field)) : type(field);
  }

  private static JsonNode type(Field field) {
    List<Field> parts = field.type().fields();
    return switch (field.type().kind()) {
      case UNKNOWN -> JSON.valueToTree("null");
      case GEOMETRY, GEOGRAPHY -> JSON.valueToTree("bytes");
      case STRUCT -> record("r" + field.id(), parts);
      case LIST -> array(nullable(parts.get(0))).put("element-id", parts.get(0).id());
      case MAP ->
          array(record("k" + parts.get(0).id() + "_v" + parts.get(1).id(), parts))
              .put("logicalType", "map");
      case VARIANT -> {
        ObjectNode variant = record("r" + field.id(), List.of()).put("logicalType", "variant");
        for (String part : List.of("metadata", "value")) {
          variant.withArray("fields").addObject().put("name", part).put("type", "bytes");
        }
        yield variant;
      }
      default -> AvroTypes.primitive(field);
    };
  }

  private static ObjectNode array(JsonNode items) {
    return JSON.createObjectNode().put("type", "array").set("items", items);
  }

  /** Avro spells bytes as the characters with their codes. */
  private static JsonNode defaultValue(Type type, Object value) {
    Object widened = Values.widen(type, value);
    return JSON.valueToTree(
        switch (type.kind()) {
          case DECIMAL ->
              new String(AvroEncoder.fixed((Type.Decimal) type, (BigDecimal) value), ISO_8859_1);
          case UUID, FIXED, BINARY -> new String(Values.toBytes(type, value).array(), ISO_8859_1);
          default -> widened;
        });
  }
}
