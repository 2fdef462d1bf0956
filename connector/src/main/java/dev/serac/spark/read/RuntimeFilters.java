package dev.serac.spark.read;

import dev.serac.expression.Expression;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.Values;
import dev.serac.spark.convert.SparkFilters;
import dev.serac.spark.convert.SparkNames;
import java.util.Arrays;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;

/** Prunes files by the keys of a join's other side, which Spark knows only when the query runs. */
final class RuntimeFilters {
  /** More keys than this take long to sort, and leave few files out. */
  private static final int MAX_KEYS = 200_000;

  private RuntimeFilters() {}

  /** Bounds prune as partitions do, so any column will do. Spark offers only top-level ones. */
  static NamedReference[] columns(Schema projection) {
    return projection.columns().stream()
        .filter(field -> !ReservedFields.isReserved(field.id()) && Values.hasOrder(field.type()))
        .map(field -> SparkNames.reference(projection, field.id()))
        .toArray(NamedReference[]::new);
  }

  static Expression convert(Schema schema, Predicate[] predicates) {
    return Expression.and(
        Arrays.stream(predicates)
            .filter(predicate -> predicate.children().length <= MAX_KEYS)
            .map(predicate -> SparkFilters.weaken(schema, predicate))
            .toList());
  }
}
