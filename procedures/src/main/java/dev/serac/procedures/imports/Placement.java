package dev.serac.procedures.imports;

import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Partition;
import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import dev.serac.spark.session.OpenTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Puts source files into a table's partitions. Such files lack their partition columns, and readers
 * fill those in from identity partitions alone: any other placement would read them as null.
 */
final class Placement {
  private final OpenTable table;
  private final Map<Map<String, String>, Place> places = new HashMap<>();

  private record Place(int specId, Partition partition) {}

  Placement(OpenTable table) {
    this.table = table;
  }

  /** Compares values, not text: the filter {@code month=3} finds the folder {@code month=03}. */
  boolean matches(Map<String, String> partition, Map<String, String> filter) {
    for (Map.Entry<String, String> wanted : filter.entrySet()) {
      String column =
          partition.keySet().stream()
              .filter(wanted.getKey()::equalsIgnoreCase)
              .findFirst()
              .orElseThrow(
                  () -> ImportErrors.filterOnOtherColumn(wanted.getKey(), partition.keySet()));
      Type type = column(column).map(Field::type).orElse(Type.STRING);
      if (!Objects.equals(
          value(column, type, partition.get(column)), value(column, type, wanted.getValue()))) {
        return false;
      }
    }
    return true;
  }

  DataFile place(SourceFile file) {
    Place place = places.computeIfAbsent(file.partition(), values -> find(file));
    return DataFile.builder(DataFile.Content.DATA, file.location(), file.format())
        .fileSizeBytes(file.lengthBytes())
        .partition(place.specId(), place.partition())
        .build();
  }

  private Place find(SourceFile file) {
    Map<Integer, @Nullable Object> valuesById = new HashMap<>();
    file.partition()
        .forEach(
            (name, text) ->
                column(name)
                    .ifPresent(
                        column -> {
                          Object value = value(name, column.type(), text);
                          if (value == null && column.required()) {
                            throw ImportErrors.misfit(file.location(), name + " must not be null");
                          }
                          valuesById.put(column.id(), value);
                        }));
    PartitionSpec spec =
        Stream.concat(
                Stream.of(table.metadata().spec()), table.metadata().specs().values().stream())
            .filter(candidate -> isIdentityOf(candidate, valuesById.keySet()))
            .findFirst()
            .orElseThrow(
                () ->
                    ImportErrors.noMatchingSpec(table, file.location(), file.partition().keySet()));
    return new Place(
        spec.specId(),
        Partition.of(
            spec.fields().stream()
                .map(f -> f.transform() == Transform.VOID ? null : valuesById.get(f.sourceId()))
                .toArray()));
  }

  private static boolean isIdentityOf(PartitionSpec spec, Set<Integer> columnIds) {
    List<PartitionField> fields =
        spec.fields().stream().filter(field -> field.transform() != Transform.VOID).toList();
    return fields.stream().allMatch(field -> field.transform() == Transform.IDENTITY)
        && fields.stream()
            .map(PartitionField::sourceId)
            .collect(Collectors.toSet())
            .equals(columnIds);
  }

  private Optional<Field> column(String name) {
    return table.schema().field(List.of(name));
  }

  /** Reads a folder's text as Spark does when it reads the source. */
  private static @Nullable Object value(String column, Type type, @Nullable String text) {
    if (text == null || text.equals(ExternalCatalogUtils.DEFAULT_PARTITION_NAME())) {
      return null;
    }
    Option<String> zone = Option.apply(SQLConf.get().sessionLocalTimeZone());
    Object value =
        new Cast(
                new Literal(UTF8String.fromString(text), DataTypes.StringType),
                SparkTypes.toSpark(type),
                zone,
                EvalMode.TRY())
            .eval(null);
    if (value == null) {
      throw ImportErrors.badPartitionValue(column, text, type);
    }
    return SparkValues.fromSpark(type, value);
  }
}
