package dev.serac.spark.metadata;

import dev.serac.format.Type;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a metadata table, and how to get its value from the thing that a row describes.
 *
 * @param reader given the type that Spark asks for, which for a struct may lack some fields
 */
record Column<S>(StructField field, Function<DataType, Getter<S>> reader) {
  interface Getter<S> {
    @Nullable Object from(S source);
  }

  /** The getter returns one of {@link dev.serac.format.Values}. */
  static <S> Column<S> required(String name, Type type, Getter<S> value) {
    return optional(name, type, value).notNull();
  }

  static <S> Column<S> optional(String name, Type type, Getter<S> value) {
    // Spark prunes only structs, and none of these types has one inside.
    return new Column<>(
        DataTypes.createStructField(name, SparkTypes.toSpark(type), true),
        wanted -> source -> SparkValues.toSpark(type, value.from(source)));
  }

  static <S, T> Column<S> struct(String name, Function<S, T> part, List<Column<T>> fields) {
    return new Column<>(
        DataTypes.createStructField(name, schema(fields), true),
        wanted -> {
          Function<T, InternalRow> row = project(fields, (StructType) wanted);
          return source -> row.apply(part.apply(source));
        });
  }

  Column<S> notNull() {
    return new Column<>(DataTypes.createStructField(field.name(), field.dataType(), false), reader);
  }

  /** This column for rows of something that has an {@code S}. */
  <W> Column<W> within(Function<W, S> part) {
    return new Column<>(
        field,
        wanted -> {
          Getter<S> getter = reader.apply(wanted);
          return whole -> getter.from(part.apply(whole));
        });
  }

  static <S> StructType schema(List<Column<S>> columns) {
    return new StructType(columns.stream().map(Column::field).toArray(StructField[]::new));
  }

  /** Makes rows of just the wanted columns. */
  static <S> Function<S, InternalRow> project(List<Column<S>> columns, StructType wanted) {
    Map<String, Column<S>> byName = new HashMap<>();
    columns.forEach(column -> byName.putIfAbsent(column.field().name(), column));
    List<Getter<S>> getters =
        Arrays.stream(wanted.fields())
            .map(
                field ->
                    Objects.requireNonNull(byName.get(field.name()))
                        .reader()
                        .apply(field.dataType()))
            .toList();
    return source -> {
      @Nullable Object[] values = new Object[getters.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = getters.get(i).from(source);
      }
      return new GenericInternalRow(values);
    };
  }
}
