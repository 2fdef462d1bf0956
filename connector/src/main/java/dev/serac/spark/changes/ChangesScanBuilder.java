package dev.serac.spark.changes;

import dev.serac.expression.Expression;
import dev.serac.spark.convert.SparkFilters;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.session.OpenTable;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.internal.connector.SupportsPushDownCatalystFilters;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Filters only prune commits and files here: Spark evaluates all of them on the rows. */
final class ChangesScanBuilder
    implements SupportsPushDownCatalystFilters, SupportsPushDownRequiredColumns {
  private final OpenTable table;
  private final CaseInsensitiveStringMap options;
  private StructType columns;
  private Expression rowFilter = Expression.TRUE;
  private Expression commitFilter = Expression.TRUE;

  ChangesScanBuilder(OpenTable table, CaseInsensitiveStringMap options) {
    this.table = table;
    this.options = options;
    this.columns = SparkTypes.toSpark(table.schema().plus(ChangesTable.CHANGE_COLUMNS.columns()));
  }

  @Override
  public Seq<org.apache.spark.sql.catalyst.expressions.Expression> pushFilters(
      Seq<org.apache.spark.sql.catalyst.expressions.Expression> conditions) {
    for (var condition : CollectionConverters.asJava(conditions)) {
      rowFilter = rowFilter.and(SparkFilters.weaken(table.schema(), condition));
      commitFilter = commitFilter.and(SparkFilters.weaken(ChangesTable.CHANGE_COLUMNS, condition));
    }
    return conditions;
  }

  @Override
  public Predicate[] pushedFilters() {
    return new Predicate[0];
  }

  @Override
  public void pruneColumns(StructType required) {
    columns = required;
  }

  @Override
  public Scan build() {
    return new ChangesScan(table, options, columns, rowFilter, commitFilter);
  }
}
