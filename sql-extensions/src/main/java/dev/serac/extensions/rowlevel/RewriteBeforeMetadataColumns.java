package dev.serac.extensions.rowlevel;

import dev.serac.extensions.plan.Plans;
import dev.serac.spark.SeracTable;
import org.apache.spark.sql.catalyst.analysis.ResolveRowLevelCommandAssignments;
import org.apache.spark.sql.catalyst.analysis.RewriteMergeIntoTable;
import org.apache.spark.sql.catalyst.analysis.RewriteUpdateTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeIntoTable;
import org.apache.spark.sql.catalyst.plans.logical.UpdateTable;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/**
 * Rewrites an UPDATE or a MERGE that uses metadata columns as soon as it is resolved. In its next
 * round Spark would add them to the target, and then take them for columns to write. {@link
 * ScanMetadataColumns} supplies them afterwards.
 */
final class RewriteBeforeMetadataColumns extends Rule<LogicalPlan> {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    boolean applies =
        (plan instanceof UpdateTable || plan instanceof MergeIntoTable)
            && plan.resolved()
            && plan.missingInput().nonEmpty()
            && Plans.nodes(plan.children().head()).stream()
                .anyMatch(
                    node ->
                        node instanceof DataSourceV2Relation relation
                            && relation.table() instanceof SeracTable);
    return applies
        ? RewriteMergeIntoTable.apply(
            RewriteUpdateTable.apply(ResolveRowLevelCommandAssignments.apply(plan)))
        : plan;
  }
}
