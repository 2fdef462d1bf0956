package dev.serac.extensions.rowlevel;

import dev.serac.extensions.plan.Plans;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.command.ExplainCommand;

/**
 * Lets EXPLAIN show a statement's scan, join and write, and not just the command that runs them.
 */
final class MarkExplained extends Rule<LogicalPlan> {
  private static final TreeNodeTag<Boolean> EXPLAINED = new TreeNodeTag<>("serac.explained");

  static boolean isMarked(LogicalPlan plan) {
    return plan.getTagValue(EXPLAINED).isDefined();
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (plan instanceof ExplainCommand explain) {
      // The analyzer passes a node's tags on to the node that replaces it.
      Plans.nodes(explain.logicalPlan()).stream()
          .filter(org.apache.spark.sql.catalyst.plans.logical.SupportsSubquery.class::isInstance)
          .forEach(node -> node.setTagValue(EXPLAINED, true));
    }
    return plan;
  }
}
