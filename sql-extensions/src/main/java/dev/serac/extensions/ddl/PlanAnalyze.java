package dev.serac.extensions.ddl;

import dev.serac.extensions.plan.Plans;
import dev.serac.spark.SeracTable;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.plans.logical.AnalyzeColumn;
import org.apache.spark.sql.catalyst.plans.logical.AnalyzeTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import org.apache.spark.sql.execution.command.ExecutedCommandExec;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Plans {@code ANALYZE TABLE}, which Spark refuses for a table outside its own catalog. */
public final class PlanAnalyze extends SparkStrategy {
  @Override
  public Seq<SparkPlan> apply(LogicalPlan plan) {
    if (plan instanceof AnalyzeTable analyze) {
      return plan(analyze.child(), analyze.noScan() ? List.of() : null);
    }
    if (plan instanceof AnalyzeColumn analyze) {
      return plan(
          analyze.child(), analyze.allColumns() ? null : Plans.list(analyze.columnNames().get()));
    }
    return Plans.seq(List.of());
  }

  private static Seq<SparkPlan> plan(LogicalPlan target, @Nullable List<String> columns) {
    if (target instanceof ResolvedTable resolved && resolved.table() instanceof SeracTable table) {
      Statement analyze = new AnalyzeColumns(table.open(), columns);
      return Plans.seq(List.of(new ExecutedCommandExec(new StatementCommand(analyze))));
    }
    return Plans.seq(List.of());
  }
}
