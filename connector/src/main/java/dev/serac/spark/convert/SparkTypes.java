package dev.serac.spark.convert;

import dev.serac.commit.evolve.FreshIds;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.spark.compat.NewerTypes;
import dev.serac.spark.compat.SparkVersion;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;

/** Iceberg's types as Spark's, and back. */
public final class SparkTypes {
  private SparkTypes() {}

  /** Keeps comments, but neither field ids nor default values. */
  public static StructType toSpark(Schema schema) {
    return toSpark(schema.asStruct());
  }

  public static StructType toSpark(Type.Struct struct) {
    return new StructType(
        struct.fields().stream().map(SparkTypes::toSpark).toArray(StructField[]::new));
  }

  public static StructField toSpark(Field field) {
    StructField converted =
        DataTypes.createStructField(field.name(), toSpark(field.type()), !field.required());
    return field.doc() == null ? converted : converted.withComment(field.doc());
  }

  /**
   * Every type has an answer, so that any table can be opened. Nanosecond timestamps only stand in
   * the schema as Spark's timestamps: see {@link #requireUsable}. A geometry or geography whose
   * reference system Spark does not know is binary, in WKB.
   */
  public static DataType toSpark(Type type) {
    return switch (type.kind()) {
      case UNKNOWN -> DataTypes.NullType;
      case BOOLEAN -> DataTypes.BooleanType;
      case INT -> DataTypes.IntegerType;
      case LONG -> DataTypes.LongType;
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case DECIMAL ->
          new DecimalType(((Type.Decimal) type).precision(), ((Type.Decimal) type).scale());
      case DATE -> DataTypes.DateType;
      case TIME -> NewerTypes.time();
      case TIMESTAMP, TIMESTAMP_NS -> DataTypes.TimestampNTZType;
      case TIMESTAMPTZ, TIMESTAMPTZ_NS -> DataTypes.TimestampType;
      case STRING, UUID -> DataTypes.StringType;
      case FIXED, BINARY -> DataTypes.BinaryType;
      case VARIANT -> DataTypes.VariantType;
      case GEOMETRY, GEOGRAPHY -> NewerTypes.shape(type);
      case STRUCT -> toSpark((Type.Struct) type);
      case LIST -> {
        Field element = ((Type.ListOf) type).element();
        yield new ArrayType(toSpark(element.type()), !element.required());
      }
      case MAP -> {
        Type.MapOf map = (Type.MapOf) type;
        yield new MapType(
            toSpark(map.key().type()), toSpark(map.value().type()), !map.value().required());
      }
    };
  }

  /** The type to pass to a row's {@code get}. Spark's columnar rows know a time only as a long. */
  public static DataType toGet(Type type) {
    return type.kind() == Type.Kind.TIME ? DataTypes.LongType : toSpark(type);
  }

  /** Refuses a projection with a field whose values Spark cannot hold without loss. */
  public static void requireUsable(Schema projection) {
    for (int id : projection.fieldIds()) {
      Type type = projection.field(id).orElseThrow().type();
      if (!isUsable(type)) {
        throw ConvertErrors.unreadableColumn(projection.fullName(id), type);
      }
    }
  }

  /** Whether Spark can hold the values of a primitive type without loss. */
  public static boolean isUsable(Type type) {
    return switch (type.kind()) {
      case TIMESTAMP_NS, TIMESTAMPTZ_NS -> false;
      case TIME -> SparkVersion.SINCE_4_1;
      default -> true;
    };
  }

  /** A schema with new field ids from 1, without default values. */
  public static Schema toSchema(StructType struct) {
    return Schema.of(FreshIds.after(0).assign(toType("", struct)).fields());
  }

  /**
   * A type whose nested fields have no ids yet.
   *
   * @param column names the column in errors
   */
  public static Type toType(String column, DataType type) {
    if (type instanceof StructType struct) {
      List<Field> fields = new ArrayList<>();
      for (StructField field : struct.fields()) {
        String name = column.isEmpty() ? field.name() : column + "." + field.name();
        Field converted =
            new Field(0, field.name(), !field.nullable(), toType(name, field.dataType()));
        fields.add(
            field.getComment().isEmpty() ? converted : converted.withDoc(field.getComment().get()));
      }
      return new Type.Struct(fields);
    }
    if (type instanceof ArrayType array) {
      return new Type.ListOf(0, !array.containsNull(), toType(column, array.elementType()));
    }
    if (type instanceof MapType map) {
      Type key = toType(column, map.keyType());
      return new Type.MapOf(0, key, 0, !map.valueContainsNull(), toType(column, map.valueType()));
    }
    return toPrimitive(column, type);
  }

  private static Type toPrimitive(String column, DataType type) {
    if (type instanceof CharType || type instanceof VarcharType) {
      return Type.STRING;
    }
    if (type instanceof StringType string) {
      if (!string.isUTF8BinaryCollation()) {
        throw ConvertErrors.collation(column, type);
      }
      return Type.STRING;
    }
    if (type instanceof DecimalType decimal && decimal.scale() >= 0) {
      return new Type.Decimal(decimal.precision(), decimal.scale());
    }
    if (NewerTypes.isTime(type)) {
      return Type.TIME;
    }
    return switch (type.typeName()) {
      case "void" -> Type.UNKNOWN;
      case "boolean" -> Type.BOOLEAN;
      case "byte", "short", "integer" -> Type.INT;
      case "long" -> Type.LONG;
      case "float" -> Type.FLOAT;
      case "double" -> Type.DOUBLE;
      case "date" -> Type.DATE;
      case "timestamp" -> Type.TIMESTAMPTZ;
      case "timestamp_ntz" -> Type.TIMESTAMP;
      case "binary" -> Type.BINARY;
      case "variant" -> Type.VARIANT;
      default ->
          NewerTypes.fromShape(type).orElseThrow(() -> ConvertErrors.unsupportedType(column, type));
    };
  }
}
