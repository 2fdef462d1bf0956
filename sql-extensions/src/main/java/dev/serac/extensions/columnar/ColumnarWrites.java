package dev.serac.extensions.columnar;

import dev.serac.extensions.plan.Plans;
import dev.serac.spark.write.BatchCarrier;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.V2ExistingTableWriteExec;

/**
 * Where a write's query only picks columns of a columnar scan, hands the writer the scan's batches.
 * Turning them into rows and back is half of the time of such a load.
 */
public final class ColumnarWrites extends ColumnarRule {
  @Override
  public Rule<SparkPlan> postColumnarTransitions() {
    return new Rule<>() {
      @Override
      public SparkPlan apply(SparkPlan plan) {
        return plan instanceof V2ExistingTableWriteExec write && BatchCarrier.suits(write.write())
            ? plan.mapChildren(query -> carried(query).orElse(query))
            : plan;
      }
    };
  }

  private static Optional<SparkPlan> carried(SparkPlan query) {
    SparkPlan rows = query instanceof ProjectExec project ? project.child() : query;
    if (!(rows instanceof ColumnarToRowExec conversion)) {
      return Optional.empty();
    }
    List<? extends NamedExpression> columns =
        query instanceof ProjectExec project
            ? Plans.list(project.projectList())
            : Plans.list(query.output());
    List<ExprId> scanned = Plans.list(rows.output()).stream().map(Attribute::exprId).toList();
    int[] ordinals = new int[columns.size()];
    for (int i = 0; i < ordinals.length; i++) {
      Object value = columns.get(i) instanceof Alias alias ? alias.child() : columns.get(i);
      ordinals[i] = value instanceof Attribute column ? scanned.indexOf(column.exprId()) : -1;
      if (ordinals[i] < 0) {
        return Optional.empty();
      }
    }
    return Optional.of(new CarryBatchesExec(conversion.child(), query.output(), ordinals));
  }
}
