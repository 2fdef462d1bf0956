package dev.serac.catalog.hive;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.metastore.api.FieldSchema;

/** A schema in the nearest types that Hive 2 knows. */
final class HiveColumns {
  /** The width of the column that holds comments in the metastore's database. */
  private static final int MAX_COMMENT_LENGTH = 256;

  private HiveColumns() {}

  static List<FieldSchema> of(Schema schema) {
    return schema.columns().stream()
        .map(
            column ->
                new FieldSchema(
                    column.name(),
                    nameOf(column.type()),
                    StringUtils.left(column.doc(), MAX_COMMENT_LENGTH)))
        .toList();
  }

  private static String nameOf(Type type) {
    return switch (type.kind()) {
      case UNKNOWN -> "void";
      case BOOLEAN -> "boolean";
      case INT -> "int";
      case LONG -> "bigint";
      case FLOAT -> "float";
      case DOUBLE -> "double";
      case DECIMAL -> type.toString().replace(" ", "");
      case DATE -> "date";
      case TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_NS, TIMESTAMPTZ_NS -> "timestamp";
      case TIME, STRING, UUID -> "string";
      case FIXED, BINARY, GEOMETRY, GEOGRAPHY -> "binary";
      case VARIANT -> "struct<metadata:binary,value:binary>";
      case STRUCT -> nested("struct", type, field -> field.name() + ":" + nameOf(field.type()));
      case LIST -> nested("array", type, field -> nameOf(field.type()));
      case MAP -> nested("map", type, field -> nameOf(field.type()));
    };
  }

  private static String nested(String name, Type type, Function<Field, String> part) {
    return type.fields().stream().map(part).collect(Collectors.joining(",", name + "<", ">"));
  }
}
