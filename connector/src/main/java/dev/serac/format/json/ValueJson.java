package dev.serac.format.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.serac.format.Bytes;
import dev.serac.format.Field;
import dev.serac.format.Type;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The JSON single-value form, in which schemas hold default values. */
final class ValueJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final long MICROS = 1_000_000;
  private static final long NANOS = 1_000_000_000;

  private ValueJson() {}

  static @Nullable Object read(Type type, JsonNode node) {
    if (node.isNull() || node.isMissingNode()) {
      return null;
    }
    try {
      return readPresent(type, node);
    } catch (DateTimeException | ArithmeticException e) {
      throw new IllegalArgumentException(node + " is not a value of " + type, e);
    }
  }

  private static Object readPresent(Type type, JsonNode node) {
    return switch (type.kind()) {
      case BOOLEAN -> Json.asBoolean(node);
      case INT -> Json.asInt(node);
      case LONG -> Json.asLong(node);
      // JSON has no NaN or infinity, so those come as strings.
      case FLOAT -> Float.parseFloat(node.asText());
      case DOUBLE -> Double.parseDouble(node.asText());
      case DECIMAL -> readDecimal((Type.Decimal) type, node);
      case DATE -> Math.toIntExact(LocalDate.parse(Json.asText(node)).toEpochDay());
      case TIME -> LocalTime.parse(Json.asText(node)).toNanoOfDay() / 1000;
      case TIMESTAMP, TIMESTAMP_NS ->
          ticks(type, LocalDateTime.parse(Json.asText(node)).toInstant(ZoneOffset.UTC));
      case TIMESTAMPTZ, TIMESTAMPTZ_NS ->
          ticks(type, OffsetDateTime.parse(Json.asText(node)).toInstant());
      case STRING -> Json.asText(node);
      case UUID -> UUID.fromString(Json.asText(node));
      case FIXED, BINARY -> Bytes.wrap(HexFormat.of().parseHex(Json.asText(node)));
      case STRUCT -> readStruct(type, Json.expect(node, node.isObject(), "an object"));
      case LIST -> readAll(type.fields().get(0), node);
      case MAP -> readMap((Type.MapOf) type, node);
      case UNKNOWN, VARIANT, GEOMETRY, GEOGRAPHY -> throw onlyNull(type);
    };
  }

  static JsonNode write(Type type, @Nullable Object value) {
    if (value == null) {
      return NODES.nullNode();
    }
    return switch (type.kind()) {
      case BOOLEAN -> NODES.booleanNode((Boolean) value);
      case INT -> NODES.numberNode((Integer) value);
      case LONG -> NODES.numberNode(((Number) value).longValue());
      case FLOAT -> NODES.numberNode((Float) value);
      case DOUBLE -> NODES.numberNode(((Number) value).doubleValue());
      case DECIMAL -> {
        BigDecimal decimal = (BigDecimal) value;
        yield NODES.textNode(decimal.scale() < 0 ? decimal.toString() : decimal.toPlainString());
      }
      case DATE -> NODES.textNode(LocalDate.ofEpochDay((Integer) value).toString());
      case TIME ->
          NODES.textNode(
              DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay((Long) value * 1000)));
      case TIMESTAMP, TIMESTAMP_NS -> NODES.textNode(timestamp(type, (Long) value));
      case TIMESTAMPTZ, TIMESTAMPTZ_NS -> NODES.textNode(timestamp(type, (Long) value) + "+00:00");
      case STRING, UUID, FIXED, BINARY -> NODES.textNode(value.toString());
      case STRUCT -> writeStruct(type, (Map<?, ?>) value);
      case LIST -> writeAll(type.fields().get(0), (List<?>) value);
      case MAP -> {
        ObjectNode map = Json.object();
        map.set("keys", writeAll(type.fields().get(0), ((Map<?, ?>) value).keySet()));
        map.set("values", writeAll(type.fields().get(1), ((Map<?, ?>) value).values()));
        yield map;
      }
      case UNKNOWN, VARIANT, GEOMETRY, GEOGRAPHY -> throw onlyNull(type);
    };
  }

  private static BigDecimal readDecimal(Type.Decimal type, JsonNode node) {
    BigDecimal value = new BigDecimal(node.asText());
    // Rescaling 1E+999999999 would take all memory.
    Json.expect(node, Math.abs((long) value.scale() - type.scale()) <= 100, type.toString());
    return value.setScale(type.scale());
  }

  private static Map<Integer, @Nullable Object> readStruct(Type type, JsonNode node) {
    Map<Integer, @Nullable Object> values = new LinkedHashMap<>();
    for (Field field : type.fields()) {
      JsonNode value = node.get(String.valueOf(field.id()));
      if (value != null) {
        values.put(field.id(), read(field.type(), value));
      }
    }
    return values;
  }

  private static List<@Nullable Object> readAll(Field element, JsonNode array) {
    List<@Nullable Object> values = new ArrayList<>();
    Json.expect(array, array.isArray(), "an array")
        .forEach(node -> values.add(read(element.type(), node)));
    return values;
  }

  private static Map<@Nullable Object, @Nullable Object> readMap(Type.MapOf type, JsonNode node) {
    List<@Nullable Object> keys = readAll(type.key(), Json.required(node, "keys"));
    List<@Nullable Object> values = readAll(type.value(), Json.required(node, "values"));
    Json.expect(node, keys.size() == values.size(), "as many keys as values");
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      map.put(keys.get(i), values.get(i));
    }
    return map;
  }

  private static JsonNode writeStruct(Type type, Map<?, ?> values) {
    ObjectNode struct = Json.object();
    for (Field field : type.fields()) {
      if (values.containsKey(field.id())) {
        struct.set(String.valueOf(field.id()), write(field.type(), values.get(field.id())));
      }
    }
    return struct;
  }

  private static JsonNode writeAll(Field element, Collection<?> values) {
    return Json.array(values, value -> write(element.type(), value));
  }

  private static long ticksPerSecond(Type type) {
    return type.equals(Type.TIMESTAMP) || type.equals(Type.TIMESTAMPTZ) ? MICROS : NANOS;
  }

  private static long ticks(Type type, Instant instant) {
    long perSecond = ticksPerSecond(type);
    return Math.addExact(
        Math.multiplyExact(instant.getEpochSecond(), perSecond),
        instant.getNano() / (NANOS / perSecond));
  }

  private static String timestamp(Type type, long ticks) {
    long perSecond = ticksPerSecond(type);
    int nanos = (int) (Math.floorMod(ticks, perSecond) * (NANOS / perSecond));
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
        LocalDateTime.ofEpochSecond(Math.floorDiv(ticks, perSecond), nanos, ZoneOffset.UTC));
  }

  private static IllegalArgumentException onlyNull(Type type) {
    return new IllegalArgumentException("the default of a " + type + " column must be null");
  }
}
