package dev.serac.spark.write;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Brings rows into a table's shape, by name, where Spark has not: for a table that accepts any
 * schema, and for streams. Missing fields get their default, and values are cast as in an INSERT.
 */
final class RowAligner implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Reads one value, and gives it the table's type. */
  private interface Getter extends Serializable {
    @Nullable Object get(SpecializedGetters source, int ordinal);
  }

  private final String table;
  private final transient Schema schema;
  private final @Nullable Struct root;

  /** Fails if such rows cannot be written. */
  RowAligner(String table, Schema schema, StructType given) {
    this.table = table;
    this.schema = schema;
    boolean aligned = DataType.equalsIgnoreCaseAndNullability(given, SparkTypes.toSpark(schema));
    this.root = aligned ? null : struct(schema.asStruct(), given, "");
  }

  /** Spark names the columns of a bare VALUES list col1, col2 and so on; they mean positions. */
  static StructType namedAfter(Schema schema, StructType given) {
    List<Field> columns = schema.columns();
    StructField[] fields = given.fields();
    boolean positional =
        fields.length == columns.size()
            && IntStream.range(0, fields.length)
                .allMatch(
                    i ->
                        fields[i].name().equals("col" + (i + 1))
                            && schema.asStruct().field(fields[i].name()).isEmpty());
    if (!positional) {
      return given;
    }
    StructType named = new StructType();
    for (int i = 0; i < fields.length; i++) {
      named = named.add(columns.get(i).name(), fields[i].dataType(), fields[i].nullable());
    }
    return named;
  }

  boolean changesNothing() {
    return root == null;
  }

  InternalRow align(InternalRow row) {
    return root == null ? row : root.align(row);
  }

  private record Struct(int[] ordinals, Getter[] getters) implements Serializable {
    InternalRow align(InternalRow row) {
      Object[] values = new Object[getters.length];
      for (int i = 0; i < values.length; i++) {
        boolean isNull = ordinals[i] >= 0 && row.isNullAt(ordinals[i]);
        values[i] = isNull ? null : getters[i].get(row, ordinals[i]);
      }
      return new GenericInternalRow(values);
    }
  }

  private Struct struct(Type.Struct wanted, StructType given, String prefix) {
    int[] ordinals = new int[wanted.fields().size()];
    Arrays.fill(ordinals, -1);
    for (int ordinal = 0; ordinal < given.size(); ordinal++) {
      String name = given.apply(ordinal).name();
      Field field =
          wanted.field(name).orElseThrow(() -> WriteErrors.extraColumn(table, prefix + name));
      int position = wanted.fields().indexOf(field);
      if (ordinals[position] >= 0) {
        throw WriteErrors.repeatedColumn(table, prefix + name);
      }
      ordinals[position] = ordinal;
    }
    Getter[] getters = new Getter[ordinals.length];
    for (int i = 0; i < getters.length; i++) {
      Field field = wanted.fields().get(i);
      getters[i] =
          ordinals[i] < 0 ? missing(field) : getter(field, given.apply(ordinals[i]).dataType());
    }
    return new Struct(ordinals, getters);
  }

  private Getter missing(Field field) {
    if (field.required() && field.writeDefault() == null) {
      throw WriteErrors.missingColumn(table, schema.fullName(field.id()));
    }
    Object value =
        field.writeDefault() == null
            ? null
            : SparkValues.toSpark(field.type(), field.writeDefault());
    return (source, ordinal) -> value;
  }

  private Getter getter(Field field, DataType given) {
    Type type = field.type();
    DataType wanted = SparkTypes.toSpark(type);
    if (DataType.equalsIgnoreCaseAndNullability(given, wanted)) {
      return (source, ordinal) -> source.get(ordinal, given);
    }
    if (type instanceof Type.Struct struct && given instanceof StructType fields) {
      Struct nested = struct(struct, fields, schema.fullName(field.id()) + ".");
      return (source, ordinal) -> nested.align(source.getStruct(ordinal, fields.size()));
    }
    if (type instanceof Type.ListOf list && given instanceof ArrayType array) {
      Getter element = getter(list.element(), array.elementType());
      return (source, ordinal) -> each(source.getArray(ordinal), element);
    }
    if (type instanceof Type.MapOf map && given instanceof MapType entries) {
      Getter key = getter(map.key(), entries.keyType());
      Getter value = getter(map.value(), entries.valueType());
      return (source, ordinal) -> {
        MapData data = source.getMap(ordinal);
        return new ArrayBasedMapData(each(data.keyArray(), key), each(data.valueArray(), value));
      };
    }
    if (!Cast.canANSIStoreAssign(given, wanted)) {
      throw WriteErrors.incompatibleColumn(
          table, schema.fullName(field.id()), given.catalogString(), wanted.catalogString());
    }
    Option<String> zone = Option.apply(SQLConf.get().sessionLocalTimeZone());
    Cast cast = new Cast(new BoundReference(0, given, true), wanted, zone, EvalMode.ANSI());
    return (source, ordinal) ->
        cast.eval(new GenericInternalRow(new Object[] {source.get(ordinal, given)}));
  }

  private static ArrayData each(ArrayData array, Getter element) {
    Object[] values = new Object[array.numElements()];
    for (int i = 0; i < values.length; i++) {
      values[i] = array.isNullAt(i) ? null : element.get(array, i);
    }
    return new GenericArrayData(values);
  }
}
