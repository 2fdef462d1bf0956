package dev.serac.extensions.rowlevel;

import dev.serac.extensions.plan.Plans;
import dev.serac.format.ReservedFields;
import dev.serac.spark.rowlevel.RowChanges;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.MetadataAttribute;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.WriteDelta;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/**
 * Lets a DELETE, UPDATE or MERGE use its target's metadata columns. Spark resolves them all, but
 * scans only those that the writer asks for, and asking for more would shuffle them with every row.
 */
final class ScanMetadataColumns extends Rule<LogicalPlan> {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!(plan instanceof WriteDelta write && write.operation() instanceof RowChanges)) {
      return plan;
    }
    Set<ExprId> seen = new HashSet<>();
    List<Attribute> missing =
        Plans.nodes(write.query()).stream()
            .flatMap(node -> Plans.list(node.missingInput().toSeq()).stream())
            .filter(column -> MetadataAttribute.isValid(column.metadata()))
            // A scan with this column also returns deleted rows, which must not come back.
            .filter(column -> !column.name().equalsIgnoreCase(ReservedFields.DELETED.name()))
            .filter(column -> seen.add(column.exprId()))
            .toList();
    return missing.isEmpty()
        ? plan
        : (LogicalPlan) write.withNewQuery(belowTop(write.query(), missing));
  }

  /** The target is the leftmost leaf. */
  private static LogicalPlan belowTop(LogicalPlan node, List<Attribute> columns) {
    List<LogicalPlan> children = new ArrayList<>(Plans.list(node.children()));
    children.set(0, passingOn(children.get(0), columns));
    return node.withNewChildren(Plans.seq(children));
  }

  private static LogicalPlan passingOn(LogicalPlan node, List<Attribute> columns) {
    if (node instanceof DataSourceV2Relation target) {
      List<Attribute> output = new ArrayList<>(Plans.list(target.output()));
      output.addAll(columns);
      return Plans.withOutput(target, output);
    }
    if (node instanceof Project project) {
      List<NamedExpression> output = new ArrayList<>(Plans.list(project.projectList()));
      output.addAll(columns);
      return new Project(Plans.seq(output), passingOn(project.child(), columns));
    }
    return belowTop(node, columns);
  }
}
