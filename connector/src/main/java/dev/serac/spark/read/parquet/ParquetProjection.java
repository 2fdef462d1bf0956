package dev.serac.spark.read.parquet;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.parquet.select.StoredColumn;
import dev.serac.parquet.select.StoredColumn.Shape;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.read.file.Constants;
import dev.serac.spark.read.file.FileErrors;
import dev.serac.spark.read.vector.NestedViews;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.spark.sql.execution.datasources.parquet.ParquetColumn;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A table's columns, resolved against one file. The decoder is told only of columns that the file
 * has; the others become constants, at whatever depth.
 */
final class ParquetProjection {
  private final Constants constants;
  private final Fields columns;
  private final ParquetColumn decoded;
  private final List<ColumnDescriptor> leaves = new ArrayList<>();

  ParquetProjection(StoredColumn file, Schema schema, Constants constants) {
    this.constants = constants;
    this.columns = new Fields(file, schema.columns());
    this.decoded = ColumnReading.struct(file, columns.decoded);
    collectLeaves(decoded);
  }

  ParquetColumn decoded() {
    return decoded;
  }

  List<ColumnDescriptor> leaves() {
    return leaves;
  }

  /** The schema's vectors, given the decoder's. */
  ColumnVector[] show(IntFunction<WritableColumnVector> decodedVectors) {
    return columns.show(decodedVectors).toArray(ColumnVector[]::new);
  }

  private void collectLeaves(ParquetColumn column) {
    if (column.isPrimitive()) {
      leaves.add(column.descriptor().get());
    }
    CollectionConverters.asJava(column.children()).forEach(this::collectLeaves);
  }

  private ColumnReading reading(StoredColumn stored, Field field) {
    Type type = field.type();
    Shape expected =
        switch (type.kind()) {
          case STRUCT, VARIANT -> Shape.STRUCT;
          case LIST -> Shape.LIST;
          case MAP -> Shape.MAP;
          default -> Shape.LEAF;
        };
    if (stored.shape() != expected || (expected == Shape.MAP && stored.children().size() != 2)) {
      throw FileErrors.wrongType(field, stored.type());
    }
    return switch (type.kind()) {
      case STRUCT -> struct(stored, type);
      case LIST -> list(stored, type);
      case MAP -> map(stored, type);
      case VARIANT -> VariantReadings.of(stored, field);
      case UNKNOWN ->
          new ColumnReading(LeafReadings.raw(stored).decoded(), v -> constants.vector(field));
      default -> LeafReadings.of(stored, field);
    };
  }

  private ColumnReading struct(StoredColumn stored, Type type) {
    Fields fields = new Fields(stored, type.fields());
    // Only a stored leaf can tell a null struct from a struct of constants.
    ParquetColumn column =
        fields.decoded.isEmpty() ? cheapest(stored) : ColumnReading.struct(stored, fields.decoded);
    if (fields.allAsDecoded && !fields.decoded.isEmpty()) {
      return new ColumnReading(column, null);
    }
    DataType shown = SparkTypes.toSpark(type);
    return new ColumnReading(column, v -> NestedViews.struct(shown, v, fields.show(v::getChild)));
  }

  private ColumnReading list(StoredColumn stored, Type type) {
    ColumnReading element = reading(stored.children().get(0), type.fields().get(0));
    return new ColumnReading(
        ColumnReading.list(stored, element.decoded()),
        element.view() == null
            ? null
            : v -> NestedViews.list(SparkTypes.toSpark(type), v, element.show(v.arrayData())));
  }

  private ColumnReading map(StoredColumn stored, Type type) {
    ColumnReading key = reading(stored.children().get(0), type.fields().get(0));
    ColumnReading value = reading(stored.children().get(1), type.fields().get(1));
    return new ColumnReading(
        ColumnReading.map(stored, key.decoded(), value.decoded()),
        key.view() == null && value.view() == null
            ? null
            : v ->
                NestedViews.map(
                    SparkTypes.toSpark(type),
                    v,
                    key.show(v.getChild(0)),
                    value.show(v.getChild(1))));
  }

  /** As little of a column as still gives its levels. */
  private static ParquetColumn cheapest(StoredColumn stored) {
    List<StoredColumn> children = stored.children();
    return switch (stored.shape()) {
      case LEAF -> LeafReadings.raw(stored).decoded();
      case LIST -> ColumnReading.list(stored, cheapest(children.get(0)));
      case MAP -> ColumnReading.map(stored, cheapest(children.get(0)), cheapest(children.get(1)));
      case STRUCT -> {
        StoredColumn child =
            children.stream().min(Comparator.comparingInt(ParquetProjection::cost)).orElseThrow();
        yield ColumnReading.struct(stored, List.of(cheapest(child)));
      }
    };
  }

  private static int cost(StoredColumn stored) {
    if (stored.shape() != Shape.LEAF) {
      return 2;
    }
    return stored.type().asPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BINARY
        ? 1
        : 0;
  }

  /** The fields of the file as a whole, or of one struct. */
  private final class Fields {
    private final List<ParquetColumn> decoded = new ArrayList<>();
    private final List<Function<IntFunction<WritableColumnVector>, ColumnVector>> views =
        new ArrayList<>();
    private boolean allAsDecoded = true;

    Fields(StoredColumn struct, List<Field> fields) {
      for (Field field : fields) {
        Optional<StoredColumn> stored = struct.field(field);
        if (stored.isEmpty() || constants.isPartitionValue(field)) {
          ColumnVector constant = constants.vector(field);
          views.add(vectors -> constant);
          allAsDecoded = false;
        } else {
          ColumnReading reading = reading(stored.get(), field);
          int ordinal = decoded.size();
          decoded.add(reading.decoded());
          views.add(vectors -> reading.show(vectors.apply(ordinal)));
          allAsDecoded &= reading.view() == null;
        }
      }
    }

    List<ColumnVector> show(IntFunction<WritableColumnVector> vectors) {
      return views.stream().map(view -> view.apply(vectors)).toList();
    }
  }
}
