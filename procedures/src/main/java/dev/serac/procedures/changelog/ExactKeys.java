package dev.serac.procedures.changelog;

import static org.apache.spark.sql.functions.array_sort;
import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.map_entries;
import static org.apache.spark.sql.functions.schema_of_variant;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.to_json;
import static org.apache.spark.sql.functions.transform;
import static org.apache.spark.sql.functions.when;

import dev.serac.spark.compat.NewerTypes;
import java.util.Arrays;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VariantType;

/**
 * Stand-ins that Spark can sort, and that are equal only for equal values. Spark itself cannot sort
 * maps, variants or shapes, and takes -0.0 for 0.0, which would hide an update.
 */
final class ExactKeys {
  private ExactKeys() {}

  static Column of(Column value, DataType type) {
    if (type instanceof FloatType || type instanceof DoubleType) {
      return value.cast("string");
    } else if (type instanceof VariantType) {
      return struct(schema_of_variant(value), to_json(value));
    } else if (NewerTypes.isShape(type)) {
      return call_function("st_asbinary", value);
    } else if (type instanceof ArrayType array) {
      return transform(value, element -> of(element, array.elementType()));
    } else if (type instanceof MapType map) {
      StructType entry = new StructType().add("key", map.keyType()).add("value", map.valueType());
      return array_sort(of(map_entries(value), new ArrayType(entry, false)));
    } else if (type instanceof StructType struct) {
      Column[] fields =
          Arrays.stream(struct.fields())
              .map(field -> of(value.getField(field.name()), field.dataType()))
              .toArray(Column[]::new);
      return when(value.isNotNull(), struct(fields));
    }
    return value;
  }
}
