package dev.serac.extensions.rowlevel;

import dev.serac.extensions.plan.Catalyst;
import dev.serac.spark.rowlevel.RowChanges;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.WriteDelta;
import org.apache.spark.sql.catalyst.rules.Rule;

/**
 * From 4.2, Spark prunes a statement's target with a query of its own. That reads a MERGE's source
 * twice and refuses a random one, while {@link EvaluatedSource} prunes more with one read.
 */
final class DropSparkPruning extends Rule<LogicalPlan> {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan instanceof WriteDelta write && write.operation() instanceof RowChanges
        ? Catalyst.withoutPruning(write)
        : plan;
  }
}
