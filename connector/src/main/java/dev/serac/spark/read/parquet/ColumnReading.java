package dev.serac.spark.read.parquet;

import dev.serac.parquet.select.StoredColumn;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.spark.sql.execution.datasources.parquet.ParquetColumn;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/**
 * How to read one stored column.
 *
 * @param decoded what Spark's decoder is told of it
 * @param view turns the decoded vector into the one that the query expects; null if it is that one
 */
record ColumnReading(
    ParquetColumn decoded, @Nullable Function<WritableColumnVector, ColumnVector> view) {
  ColumnVector show(WritableColumnVector vector) {
    return view == null ? vector : view.apply(vector);
  }

  static ParquetColumn leaf(StoredColumn stored, ColumnDescriptor descriptor, DataType type) {
    return column(stored, type, Option.apply(descriptor), List.of(), Option.empty());
  }

  static ParquetColumn struct(StoredColumn stored, List<ParquetColumn> fields) {
    StructField[] types =
        fields.stream()
            .map(f -> DataTypes.createStructField(f.path().last(), f.sparkType(), true))
            .toArray(StructField[]::new);
    return group(stored, new StructType(types), fields);
  }

  static ParquetColumn list(StoredColumn stored, ParquetColumn element) {
    return group(stored, new ArrayType(element.sparkType(), true), List.of(element));
  }

  static ParquetColumn map(StoredColumn stored, ParquetColumn key, ParquetColumn value) {
    return group(
        stored, new MapType(key.sparkType(), value.sparkType(), true), List.of(key, value));
  }

  static ParquetColumn group(StoredColumn stored, DataType type, List<ParquetColumn> children) {
    return column(stored, type, Option.empty(), children, Option.empty());
  }

  /** A variant that the decoder puts together from the columns of {@code parts}. */
  static ParquetColumn shredded(StoredColumn stored, ParquetColumn parts) {
    List<ParquetColumn> children = CollectionConverters.asJava(parts.children());
    return column(stored, DataTypes.VariantType, Option.empty(), children, Option.apply(parts));
  }

  private static ParquetColumn column(
      StoredColumn stored,
      DataType type,
      Option<ColumnDescriptor> descriptor,
      List<ParquetColumn> children,
      Option<ParquetColumn> variantParts) {
    StoredColumn.Place place = stored.place();
    return new ParquetColumn(
        type,
        descriptor,
        place.repetitionLevel(),
        place.definitionLevel(),
        !stored.type().isRepetition(Repetition.OPTIONAL),
        CollectionConverters.asScala(place.path()).toList(),
        CollectionConverters.asScala(children).toList(),
        variantParts);
  }
}
