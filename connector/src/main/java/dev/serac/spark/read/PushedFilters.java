package dev.serac.spark.read;

import dev.serac.expression.Expression;
import dev.serac.expression.FileMatcher;
import dev.serac.format.PartitionField;
import dev.serac.format.Schema;
import dev.serac.spark.convert.SparkFilters;
import dev.serac.spark.session.OpenTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.LongType;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A query's conditions, shared out between the scan and Spark.
 *
 * @param files the choice, narrowed by all that the conditions imply
 * @param rowFilter the part of that which can still tell rows of the chosen files apart
 * @param forSpark the conditions that Spark must evaluate itself
 */
record PushedFilters(
    FileChoice files,
    Expression rowFilter,
    List<org.apache.spark.sql.catalyst.expressions.Expression> forSpark) {

  static PushedFilters push(
      FileChoice all, List<org.apache.spark.sql.catalyst.expressions.Expression> conditions) {
    Schema schema = all.table().schema();
    List<Expression> implied =
        conditions.stream().map(c -> SparkFilters.weaken(schema, c)).toList();
    FileChoice files = all.where(Expression.and(implied));
    Set<Integer> partitionSources = partitionSources(all.table());
    List<Expression> rowFilters = new ArrayList<>();
    List<org.apache.spark.sql.catalyst.expressions.Expression> forSpark = new ArrayList<>();
    for (int i = 0; i < conditions.size(); i++) {
      Optional<Expression> exact =
          !partitionSources.isEmpty() && partitionSources.containsAll(implied.get(i).fieldIds())
              ? SparkFilters.convert(schema, conditions.get(i))
              : Optional.empty();
      if (exact.isEmpty() || !holdsForEveryFile(exact.get(), files)) {
        rowFilters.add(implied.get(i));
        forSpark.add(withoutInlinedKey(conditions.get(i)));
      }
    }
    return new PushedFilters(files, Expression.and(rowFilters), forSpark);
  }

  static Set<Integer> partitionSources(OpenTable table) {
    return table.metadata().specs().values().stream()
        .flatMap(spec -> spec.fields().stream())
        .map(PartitionField::sourceId)
        .collect(Collectors.toSet());
  }

  /** Asking the files, not the specs, is right for every transform and after any evolution. */
  private static boolean holdsForEveryFile(Expression condition, FileChoice files) {
    FileMatcher matcher = new FileMatcher(files.table().metadata(), condition);
    return files.plan().tasks().stream().allMatch(task -> matcher.partitionMustMatch(task.file()));
  }

  /**
   * Spark writes a number that it compares with into the code that it generates, and so compiles a
   * new class for every key that is looked up. It passes a set of longs by reference instead.
   */
  private static org.apache.spark.sql.catalyst.expressions.Expression withoutInlinedKey(
      org.apache.spark.sql.catalyst.expressions.Expression condition) {
    if (condition instanceof EqualTo equal
        && equal.left() instanceof Attribute column
        && column.dataType() instanceof LongType
        && equal.right() instanceof Literal key
        && key.value() != null) {
      return new InSet(column, CollectionConverters.asScala(List.of(key.value())).toSet());
    }
    return condition;
  }
}
