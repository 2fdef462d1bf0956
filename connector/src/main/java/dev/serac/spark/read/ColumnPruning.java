package dev.serac.spark.read;

import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.spark.session.OpenTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Finds the table's fields for what Spark asks for, which has names but no ids. */
public final class ColumnPruning {
  private ColumnPruning() {}

  /** The table's columns and metadata columns of these names, with only the nested fields named. */
  public static Schema project(OpenTable table, StructType requested) {
    List<Field> columns = new ArrayList<>();
    columns.add(ReservedFields.FILE);
    columns.add(ReservedFields.POSITION);
    columns.add(ReservedFields.DELETED);
    columns.add(ReservedFields.SPEC_ID);
    columns.add(ReservedFields.ROW_ID);
    columns.add(ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER);
    columns.add(ReservedFields.partition(table.metadata().unifiedPartitionType()));
    // These come last, so that a column of the table hides a metadata column of its name.
    columns.addAll(table.schema().columns());
    return Schema.of(fields(table.name(), columns, requested));
  }

  private static List<Field> fields(String table, List<Field> available, StructType requested) {
    Map<String, Field> byName = new HashMap<>();
    available.forEach(field -> byName.put(field.name(), field));
    return Arrays.stream(requested.fields())
        .map(
            wanted -> {
              Field field = byName.get(wanted.name());
              if (field == null) {
                field =
                    new Type.Struct(available)
                        .field(wanted.name())
                        .orElseThrow(() -> ScanErrors.columnNotFound(table, wanted.name()));
              }
              return prune(table, field, wanted.dataType());
            })
        .toList();
  }

  private static Field prune(String table, Field field, DataType requested) {
    Type type = field.type();
    if (type instanceof Type.Struct struct && requested instanceof StructType wanted) {
      return field.withType(new Type.Struct(fields(table, struct.fields(), wanted)));
    }
    if (type instanceof Type.ListOf list && requested instanceof ArrayType wanted) {
      return field.withType(new Type.ListOf(prune(table, list.element(), wanted.elementType())));
    }
    if (type instanceof Type.MapOf map && requested instanceof MapType wanted) {
      return field.withType(
          new Type.MapOf(
              prune(table, map.key(), wanted.keyType()),
              prune(table, map.value(), wanted.valueType())));
    }
    return field;
  }
}
