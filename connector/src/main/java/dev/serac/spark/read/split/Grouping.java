package dev.serac.spark.read.split;

import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Partition;
import dev.serac.format.PartitionField;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.scan.FileTask;
import dev.serac.spark.convert.SparkTransforms;
import dev.serac.spark.convert.SparkValues;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.read.partitioning.KeyGroupedPartitioning;
import org.apache.spark.sql.connector.read.partitioning.Partitioning;

/**
 * The partition fields that every file of a scan has and that the query can see. When no split
 * mixes their values, Spark joins and aggregates on them without a shuffle.
 */
public final class Grouping {
  private final TableMetadata table;
  private final Schema projection;
  private final List<PartitionField> fields;

  private Grouping(TableMetadata table, Schema projection, List<PartitionField> fields) {
    this.table = table;
    this.projection = projection;
    this.fields = fields;
  }

  public static Optional<Grouping> of(
      TableMetadata table, Schema projection, List<FileTask> tasks) {
    List<Integer> specIds =
        tasks.stream().map(task -> task.file().specId()).distinct().sorted().toList();
    if (specIds.isEmpty()) {
      return Optional.empty();
    }
    List<PartitionField> shared =
        table.spec(specIds.get(0)).fields().stream()
            .filter(field -> canGroupBy(field, table, projection))
            .filter(field -> specIds.stream().allMatch(id -> position(table, id, field) >= 0))
            .toList();
    return shared.isEmpty()
        ? Optional.empty()
        : Optional.of(new Grouping(table, projection, shared));
  }

  public Partitioning partitioning(int splitCount) {
    return new KeyGroupedPartitioning(
        fields.stream()
            .map(field -> SparkTransforms.toSpark(field.transform(), field.sourceId(), projection))
            .toArray(org.apache.spark.sql.connector.expressions.Expression[]::new),
        splitCount);
  }

  public List<Split> split(SplitPlanner planner, List<FileTask> tasks) {
    Map<Partition, List<FileTask>> groups =
        tasks.stream()
            .collect(
                Collectors.groupingBy(t -> key(t.file()), LinkedHashMap::new, Collectors.toList()));
    List<Split> splits = new ArrayList<>();
    groups.forEach(
        (key, group) -> {
          InternalRow row = toSpark(key);
          planner.split(group).forEach(slices -> splits.add(new Split.Keyed(slices, row)));
        });
    return splits;
  }

  private Partition key(DataFile file) {
    return Partition.of(
        fields.stream()
            .map(field -> file.partition().value(position(table, file.specId(), field)))
            .toArray());
  }

  private InternalRow toSpark(Partition key) {
    GenericInternalRow row = new GenericInternalRow(fields.size());
    for (int i = 0; i < fields.size(); i++) {
      PartitionField field = fields.get(i);
      Type source = projection.field(field.sourceId()).orElseThrow().type();
      row.update(i, SparkValues.toSpark(field.transform().resultType(source), key.value(i)));
    }
    return row;
  }

  private static boolean canGroupBy(PartitionField field, TableMetadata table, Schema projection) {
    Optional<Type> source = projection.field(field.sourceId()).map(Field::type);
    // Partition values have today's type, and keep apart the two zeros that a join takes as equal.
    return source.isPresent()
        && source.equals(table.latestField(field.sourceId()).map(Field::type))
        && !source.get().isFloatingPoint()
        && field.transform() != Transform.VOID
        && field.transform().accepts(source.get())
        && SparkTransforms.evaluatesAlike(field.transform(), source.get());
  }

  private static int position(TableMetadata table, int specId, PartitionField wanted) {
    List<PartitionField> fields = table.spec(specId).fields();
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).sourceId() == wanted.sourceId()
          && fields.get(i).transform().equals(wanted.transform())) {
        return i;
      }
    }
    return -1;
  }
}
