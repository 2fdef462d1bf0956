package dev.serac.spark.read;

import dev.serac.format.Bytes;
import dev.serac.format.ColumnMetrics;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.scan.FileTask;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.aggregate.AggregateFunc;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.aggregate.Count;
import org.apache.spark.sql.connector.expressions.aggregate.CountStar;
import org.apache.spark.sql.connector.expressions.aggregate.Max;
import org.apache.spark.sql.connector.expressions.aggregate.Min;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Answers {@code count}, {@code min} and {@code max} from manifests, where they say it exactly. */
final class MetadataAggregates {
  private record Answer(Type type, @Nullable Object value) {}

  private record Result(InternalRow[] rows, StructType readSchema, String description)
      implements LocalScan {}

  private MetadataAggregates() {}

  /** Every row of the chosen files must count, but for those that are deleted. */
  static Optional<LocalScan> answer(Aggregation aggregation, FileChoice files) {
    Schema schema = files.table().schema();
    List<Integer> fieldIds = new ArrayList<>();
    for (AggregateFunc function : aggregation.aggregateExpressions()) {
      Optional<Field> column = column(function, schema);
      column.ifPresent(field -> fieldIds.add(field.id()));
      if (column.isEmpty() && !(function instanceof CountStar)) {
        return Optional.empty();
      }
    }
    if (aggregation.groupByExpressions().length > 0) {
      return Optional.empty();
    }
    List<FileTask> tasks =
        (fieldIds.isEmpty() ? files.plan() : files.planWithMetrics(fieldIds)).tasks();
    StructType types = new StructType();
    GenericInternalRow row = new GenericInternalRow(aggregation.aggregateExpressions().length);
    for (AggregateFunc function : aggregation.aggregateExpressions()) {
      Optional<Answer> answer = answer(function, schema, tasks);
      if (answer.isEmpty()) {
        return Optional.empty();
      }
      row.update(types.size(), SparkValues.toSpark(answer.get().type, answer.get().value));
      types = types.add(function.describe(), SparkTypes.toSpark(answer.get().type));
    }
    String description = files.table().name() + " [answered from metadata]";
    return Optional.of(new Result(new InternalRow[] {row}, types, description));
  }

  private static Optional<Field> column(AggregateFunc function, Schema schema) {
    boolean known =
        function instanceof Min
            || function instanceof Max
            || (function instanceof Count count && !count.isDistinct());
    return known && function.children()[0] instanceof NamedReference reference
        ? schema
            .field(List.of(reference.fieldNames()))
            .filter(field -> Values.hasOrder(field.type()) && SparkTypes.isUsable(field.type()))
            // Letter case alone might have led from a metadata column to one of the table's.
            .filter(field -> field.name().equals(last(reference.fieldNames())))
        : Optional.empty();
  }

  private static String last(String[] names) {
    return names[names.length - 1];
  }

  private static Optional<Answer> answer(
      AggregateFunc function, Schema schema, List<FileTask> tasks) {
    if (function instanceof CountStar) {
      return countRows(tasks);
    }
    Field field = column(function, schema).orElseThrow();
    List<ColumnMetrics> metrics = new ArrayList<>();
    long values = 0;
    for (FileTask task : tasks) {
      ColumnMetrics column = task.file().metrics().column(field.id());
      Long valueCount = column.valueCount();
      Long nullCount = column.nullCount();
      if (!task.deletes().isEmpty()
          || nullCount == null
          || valueCount == null
          || valueCount != task.file().recordCount()) {
        return Optional.empty();
      }
      if (valueCount > nullCount) {
        metrics.add(column);
        values += valueCount - nullCount;
      }
    }
    return function instanceof Count
        ? Optional.of(new Answer(Type.LONG, values))
        : extreme(field.type(), metrics, function instanceof Max);
  }

  /** A vector names each deleted row once, which other kinds of deletes do not promise. */
  private static Optional<Answer> countRows(List<FileTask> tasks) {
    long rows = 0;
    for (FileTask task : tasks) {
      List<DataFile> deletes = task.deletes().stream().map(entry -> entry.file()).toList();
      if (task.file().recordCount() < 0
          || deletes.size() > 1
          || !deletes.stream().allMatch(DataFile::isDeletionVector)) {
        return Optional.empty();
      }
      rows += task.file().recordCount() - (deletes.isEmpty() ? 0 : deletes.get(0).recordCount());
    }
    return Optional.of(new Answer(Type.LONG, rows));
  }

  private static Optional<Answer> extreme(Type type, List<ColumnMetrics> files, boolean highest) {
    boolean mayBeTruncated =
        switch (type.kind()) {
          case STRING, BINARY, FIXED, UUID -> true;
          default -> false;
        };
    Comparator<Object> order = highest ? Values.order(type) : Values.order(type).reversed();
    Object best = null;
    for (ColumnMetrics column : files) {
      Bytes bound = highest ? column.upperBound() : column.lowerBound();
      boolean mayHaveNaN = type.isFloatingPoint() && !Long.valueOf(0).equals(column.nanCount());
      if (bound == null || mayBeTruncated || mayHaveNaN) {
        return Optional.empty();
      }
      Object value = Values.fromBytes(type, bound);
      best = best == null || order.compare(value, best) > 0 ? value : best;
    }
    // Writers widen a bound of zero to both signs.
    return type.isFloatingPoint() && best instanceof Number number && number.doubleValue() == 0
        ? Optional.empty()
        : Optional.of(new Answer(type, best));
  }
}
