package dev.serac.spark.orc;

import static java.util.Objects.requireNonNullElse;

import com.google.common.graph.Traverser;
import dev.serac.format.Field;
import dev.serac.format.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** The ORC schema of a data file, with the attributes that the specification gives its types. */
public final class OrcSchemas {
  private static final String ID = "iceberg.id";
  private static final String BINARY_TYPE = "iceberg.binary-type";
  private static final String TIMESTAMP_UNIT = "iceberg.timestamp-unit";

  private OrcSchemas() {}

  static TypeDescription of(List<Field> fields) {
    TypeDescription struct = TypeDescription.createStruct();
    fields.stream()
        .filter(OrcSchemas::isStored)
        .forEach(field -> struct.addField(field.name(), of(field)));
    return struct;
  }

  /** A struct leaves out its fields of the type unknown. */
  static boolean isStored(Field field) {
    return field.type().kind() != Type.Kind.UNKNOWN;
  }

  public static @Nullable Integer fieldId(TypeDescription column) {
    String id = column.getAttributeValue(ID);
    return id == null ? null : Integer.valueOf(id);
  }

  public static Map<Integer, TypeDescription> columnsById(TypeDescription root) {
    Map<Integer, TypeDescription> columns = new HashMap<>();
    Traverser.<TypeDescription>forTree(
            column -> requireNonNullElse(column.getChildren(), List.of()))
        .depthFirstPreOrder(root)
        .forEach(
            column -> {
              Integer id = fieldId(column);
              if (id != null) {
                columns.put(id, column);
              }
            });
    return columns;
  }

  private static TypeDescription of(Field field) {
    return of(field.type())
        .setAttribute(ID, String.valueOf(field.id()))
        .setAttribute("iceberg.required", String.valueOf(field.required()));
  }

  private static TypeDescription of(Type type) {
    List<Field> parts = type.fields();
    return switch (type.kind()) {
      // A list or a map cannot leave a part out, so a column of nulls stands for it.
      case BOOLEAN, UNKNOWN -> TypeDescription.createBoolean();
      case INT -> TypeDescription.createInt();
      case LONG -> TypeDescription.createLong().setAttribute("iceberg.long-type", "LONG");
      case TIME -> TypeDescription.createLong().setAttribute("iceberg.long-type", "TIME");
      case FLOAT -> TypeDescription.createFloat();
      case DOUBLE -> TypeDescription.createDouble();
      // The scale first: it must never be above the precision.
      case DECIMAL ->
          TypeDescription.createDecimal()
              .withScale(((Type.Decimal) type).scale())
              .withPrecision(((Type.Decimal) type).precision());
      case DATE -> TypeDescription.createDate();
      case TIMESTAMP -> TypeDescription.createTimestamp().setAttribute(TIMESTAMP_UNIT, "MICROS");
      case TIMESTAMP_NS -> TypeDescription.createTimestamp().setAttribute(TIMESTAMP_UNIT, "NANOS");
      case TIMESTAMPTZ ->
          TypeDescription.createTimestampInstant().setAttribute(TIMESTAMP_UNIT, "MICROS");
      case TIMESTAMPTZ_NS ->
          TypeDescription.createTimestampInstant().setAttribute(TIMESTAMP_UNIT, "NANOS");
      case STRING -> TypeDescription.createString();
      case UUID, BINARY, GEOMETRY, GEOGRAPHY ->
          TypeDescription.createBinary().setAttribute(BINARY_TYPE, type.kind().name());
      case FIXED ->
          TypeDescription.createBinary()
              .setAttribute(BINARY_TYPE, "FIXED")
              .setAttribute("iceberg.length", String.valueOf(((Type.Fixed) type).length()));
      case VARIANT ->
          TypeDescription.createStruct()
              .addField("metadata", TypeDescription.createBinary())
              .addField("value", TypeDescription.createBinary())
              .setAttribute("iceberg.struct-type", "VARIANT");
      case STRUCT -> of(parts);
      case LIST -> TypeDescription.createList(of(parts.get(0)));
      case MAP -> TypeDescription.createMap(of(parts.get(0)), of(parts.get(1)));
    };
  }
}
