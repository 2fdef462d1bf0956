package dev.serac.spark.read.parquet;

import dev.serac.format.Field;
import dev.serac.parquet.select.StoredColumn;
import dev.serac.spark.read.file.FileErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.execution.datasources.parquet.ParquetColumn;
import org.apache.spark.sql.execution.datasources.parquet.SparkShreddingUtils;
import org.apache.spark.sql.types.DataTypes;

/** How to read a variant. Its parts have no field ids: Parquet fixes their names. */
final class VariantReadings {
  private VariantReadings() {}

  static ColumnReading of(StoredColumn stored, Field field) {
    Optional<StoredColumn> value = stored.child("value");
    StoredColumn metadata =
        stored.child("metadata").orElseThrow(() -> FileErrors.wrongType(field, stored.type()));
    if (value.isPresent() && stored.child("typed_value").isEmpty()) {
      List<ParquetColumn> parts =
          List.of(LeafReadings.raw(value.get()).decoded(), LeafReadings.raw(metadata).decoded());
      return new ColumnReading(ColumnReading.group(stored, DataTypes.VariantType, parts), null);
    }
    try {
      return new ColumnReading(ColumnReading.shredded(stored, whole(stored)), null);
    } catch (AnalysisException noSparkType) {
      throw FileErrors.unsupported(
          "its variant "
              + field.name()
              + " is shredded into a type that Spark lacks: "
              + noSparkType.getMessage());
    }
  }

  private static ParquetColumn whole(StoredColumn stored) throws AnalysisException {
    return switch (stored.shape()) {
      case LEAF ->
          ColumnReading.leaf(
              stored,
              stored.descriptor(),
              SparkShreddingUtils.parquetTypeToSparkType(stored.type()));
      case LIST -> ColumnReading.list(stored, whole(stored.children().get(0)));
      case STRUCT, MAP -> {
        List<ParquetColumn> fields = new ArrayList<>();
        for (StoredColumn child : stored.children()) {
          fields.add(whole(child));
        }
        yield ColumnReading.struct(stored, fields);
      }
    };
  }
}
