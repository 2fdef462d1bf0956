package dev.serac.spark.encode;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.spark.compat.SparkVersion;
import dev.serac.spark.convert.SparkTypes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.SparkRuntimeException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.parquet.InferVariantShreddingSchema;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/** The layout that Spark infers for variants, as {@link dev.serac.parquet.ShreddedVariants}. */
final class ShreddedSchema {
  /** Each level of a variant takes up to three of the few that a Parquet column may have. */
  private static final int MAX_DEPTH = 8;

  private int lastPartId;

  private ShreddedSchema() {}

  /** Spark 4.0 infers none, so there variants are stored whole. */
  static Schema infer(Schema schema, List<InternalRow> sample) {
    return SparkVersion.SINCE_4_1 ? inferSince41(schema, sample) : schema;
  }

  private static Schema inferSince41(Schema schema, List<InternalRow> sample) {
    StructType inferred;
    try {
      inferred =
          new InferVariantShreddingSchema(SparkTypes.toSpark(schema))
              .inferSchema(CollectionConverters.asScala(sample).toSeq());
    } catch (SparkRuntimeException keysInAnotherOrder) {
      // Spark expects keys in the order of UTF-16, and other writers sort them as UTF-8.
      return schema;
    }
    return Schema.of(new ShreddedSchema().columns(schema.columns(), inferred));
  }

  private List<Field> columns(List<Field> fields, StructType inferred) {
    List<Field> columns = new ArrayList<>();
    for (Field field : fields) {
      Type type = field.type();
      if (inferred.fields()[columns.size()].dataType() instanceof StructType stored) {
        if (type instanceof Type.Struct) {
          type = new Type.Struct(columns(type.fields(), stored));
        } else {
          Type.Struct parts = parts(stored, 0);
          type = parts.fields().size() > 2 ? parts : type;
        }
      }
      columns.add(field.withType(type));
    }
    return columns;
  }

  /** Without {@code typed_value} where that cannot be stored: {@code value} takes anything. */
  private Type.Struct parts(StructType stored, int depth) {
    List<Field> parts = new ArrayList<>();
    for (StructField part : stored.fields()) {
      typeOf(part.dataType(), depth)
          .ifPresent(
              type -> parts.add(new Field(--lastPartId, part.name(), !part.nullable(), type)));
    }
    return new Type.Struct(parts);
  }

  private Optional<Type> typeOf(DataType type, int depth) {
    if (type instanceof ArrayType array) {
      return depth == MAX_DEPTH
          ? Optional.empty()
          : Optional.of(new Type.ListOf(nested("element", array.elementType(), depth)));
    }
    if (type instanceof StructType object) {
      List<Field> fields = new ArrayList<>();
      Set<String> names = new HashSet<>(Set.of(""));
      for (StructField key : object.fields()) {
        // Readers that ignore letter case could not tell two such columns apart.
        if (depth < MAX_DEPTH && names.add(key.name().toLowerCase(Locale.ROOT))) {
          fields.add(nested(key.name(), key.dataType(), depth));
        }
      }
      return fields.isEmpty() ? Optional.empty() : Optional.of(new Type.Struct(fields));
    }
    return Optional.of(SparkTypes.toType("typed_value", type));
  }

  private Field nested(String name, DataType stored, int depth) {
    return Field.required(--lastPartId, name, parts((StructType) stored, depth + 1));
  }
}
