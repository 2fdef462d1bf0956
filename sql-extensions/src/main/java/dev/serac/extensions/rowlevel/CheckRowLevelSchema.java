package dev.serac.extensions.rowlevel;

import dev.serac.extensions.plan.Plans;
import dev.serac.spark.SeracTable;
import dev.serac.spark.compat.SparkVersion;
import dev.serac.spark.rowlevel.RowLevelErrors;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.EliminateSubqueryAliases;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeIntoTable;
import org.apache.spark.sql.catalyst.plans.logical.UpdateTable;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/**
 * Spark does not resolve an UPDATE or a MERGE on a table that accepts any schema. For these two,
 * the table is made to look like any other.
 */
final class CheckRowLevelSchema extends Rule<LogicalPlan> {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return Plans.replace(plan, CheckRowLevelSchema::assigns, CheckRowLevelSchema::withStrictTarget);
  }

  private static boolean assigns(LogicalPlan plan) {
    return plan instanceof UpdateTable || plan instanceof MergeIntoTable;
  }

  private static LogicalPlan withStrictTarget(LogicalPlan statement) {
    if (!SparkVersion.SINCE_4_1
        && statement instanceof MergeIntoTable merge
        && merge.withSchemaEvolution()
        && EliminateSubqueryAliases.apply(merge.targetTable())
            instanceof DataSourceV2Relation target
        && target.table() instanceof SeracTable table) {
      // Spark 4.0 parses the clause, and then leaves the source's new columns out in silence.
      throw RowLevelErrors.noSchemaEvolution(table.name());
    }
    List<LogicalPlan> children = new ArrayList<>(Plans.list(statement.children()));
    children.set(
        0,
        Plans.replace(
            children.get(0), DataSourceV2Relation.class::isInstance, CheckRowLevelSchema::strict));
    return statement.withNewChildren(Plans.seq(children));
  }

  private static LogicalPlan strict(LogicalPlan plan) {
    DataSourceV2Relation relation = (DataSourceV2Relation) plan;
    return relation.skipSchemaResolution() && relation.table() instanceof SeracTable table
        ? Plans.withTable(relation, table.withStrictSchema())
        : plan;
  }
}
