package dev.serac.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit.MICROS;
import static org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit.NANOS;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/** An Iceberg schema as the Parquet schema that the specification gives it, with field ids. */
public final class ParquetSchemas {
  private ParquetSchemas() {}

  public static MessageType toParquet(Schema schema) {
    return new MessageType("table", children("the table", schema.columns()));
  }

  /**
   * Fields of unknown type are left out. A group cannot be empty, though, and its levels tell a
   * null from an empty list or struct, so where nothing else is left they stay, always null.
   */
  private static List<org.apache.parquet.schema.Type> children(String parent, List<Field> fields) {
    if (fields.isEmpty()) {
      throw ParquetErrors.emptyStruct(parent);
    }
    List<Field> known = fields.stream().filter(f -> f.type().kind() != Type.Kind.UNKNOWN).toList();
    return (known.isEmpty() ? fields : known).stream().map(ParquetSchemas::convert).toList();
  }

  private static org.apache.parquet.schema.Type convert(Field field) {
    Repetition repetition = field.required() ? Repetition.REQUIRED : Repetition.OPTIONAL;
    Types.GroupBuilder<GroupType> group = Types.buildGroup(repetition).id(field.id());
    switch (field.type().kind()) {
      case STRUCT -> children(field.name(), field.type().fields()).forEach(group::addField);
      case LIST -> group.as(LogicalTypeAnnotation.listType()).addField(repeated("list", field));
      case MAP -> group.as(LogicalTypeAnnotation.mapType()).addField(repeated("key_value", field));
      case VARIANT ->
          group
              .as(NewerAnnotations.of(field.type()))
              .addField(Types.required(BINARY).named("metadata"))
              .addField(Types.required(BINARY).named("value"));
      default -> {
        return primitive(field.type(), repetition).id(field.id()).named(field.name());
      }
    }
    return group.named(field.name());
  }

  private static GroupType repeated(String name, Field parent) {
    return new GroupType(
        Repetition.REPEATED,
        name,
        parent.type().fields().stream().map(ParquetSchemas::convert).toList());
  }

  private static Types.PrimitiveBuilder<PrimitiveType> primitive(Type type, Repetition repetition) {
    return switch (type.kind()) {
      case UNKNOWN -> Types.primitive(INT32, repetition).as(NewerAnnotations.of(type));
      case BOOLEAN -> Types.primitive(BOOLEAN, repetition);
      case INT -> Types.primitive(INT32, repetition);
      case LONG -> Types.primitive(INT64, repetition);
      case FLOAT -> Types.primitive(FLOAT, repetition);
      case DOUBLE -> Types.primitive(DOUBLE, repetition);
      case DECIMAL -> decimal((Type.Decimal) type, repetition);
      case DATE -> Types.primitive(INT32, repetition).as(LogicalTypeAnnotation.dateType());
      case TIME ->
          Types.primitive(INT64, repetition).as(LogicalTypeAnnotation.timeType(false, MICROS));
      case TIMESTAMP -> Types.primitive(INT64, repetition).as(timestampType(false, MICROS));
      case TIMESTAMPTZ -> Types.primitive(INT64, repetition).as(timestampType(true, MICROS));
      case TIMESTAMP_NS -> Types.primitive(INT64, repetition).as(timestampType(false, NANOS));
      case TIMESTAMPTZ_NS -> Types.primitive(INT64, repetition).as(timestampType(true, NANOS));
      case STRING -> Types.primitive(BINARY, repetition).as(LogicalTypeAnnotation.stringType());
      case UUID -> fixed(16, repetition).as(LogicalTypeAnnotation.uuidType());
      case FIXED -> fixed(((Type.Fixed) type).length(), repetition);
      case BINARY -> Types.primitive(BINARY, repetition);
      case GEOMETRY, GEOGRAPHY -> Types.primitive(BINARY, repetition).as(NewerAnnotations.of(type));
      case VARIANT, STRUCT, LIST, MAP -> throw new IllegalArgumentException(type + " is a group");
    };
  }

  private static Types.PrimitiveBuilder<PrimitiveType> decimal(
      Type.Decimal type, Repetition repetition) {
    Types.PrimitiveBuilder<PrimitiveType> stored =
        type.precision() > 18
            ? fixed(type.fixedLength(), repetition)
            : Types.primitive(type.precision() > 9 ? INT64 : INT32, repetition);
    return stored.as(LogicalTypeAnnotation.decimalType(type.scale(), type.precision()));
  }

  private static Types.PrimitiveBuilder<PrimitiveType> fixed(int length, Repetition repetition) {
    return Types.primitive(FIXED_LEN_BYTE_ARRAY, repetition).length(length);
  }
}
