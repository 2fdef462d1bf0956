package dev.serac.extensions.rowlevel;

import dev.serac.spark.rowlevel.InsertOnlyMerge;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;

/**
 * Takes over a row-level statement once Spark has analysed and checked it, and before the optimizer
 * plans its scan.
 */
final class PrepareRowLevel extends Rule<LogicalPlan> implements InsertOnlyMerge.Detector {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return RowLevelStatement.of(plan)
        .map(
            statement ->
                MarkExplained.isMarked(plan)
                    ? statement.firstPlan()
                    : new RowLevelCommand(statement))
        .orElse(plan);
  }
}
