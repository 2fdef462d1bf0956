package dev.serac.extensions.rowlevel;

import dev.serac.extensions.plan.Plans;
import dev.serac.format.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.objects.AssertNotNull;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeRows;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.util.RowDeltaUtils;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.jspecify.annotations.Nullable;

/**
 * Which columns a statement's updates can change. Spark hands the writer whole rows; with constants
 * in place of the other columns, the scan need not read them.
 *
 * <p>Spark lays a changed row out as the kind of change, the table's columns, then the row's id.
 */
final class AssignedColumns {
  private final LogicalPlan query;
  private final List<? extends Attribute> columns;
  private final Schema schema;
  private final Set<Integer> assigned = new HashSet<>();

  AssignedColumns(
      LogicalPlan query, DataSourceV2Relation target, Schema schema, @Nullable MergeJoin join) {
    this.query = query;
    this.schema = schema;
    this.columns = Plans.list(target.output()).subList(0, schema.columns().size());
    if (query instanceof MergeRows merge) {
      Plans.list(merge.matchedInstructions()).forEach(clause -> note(clause, join));
      Plans.list(merge.notMatchedBySourceInstructions()).forEach(clause -> note(clause, null));
    } else if (query instanceof Project project && isUpdate(project.projectList().head())) {
      noteRow(Plans.list(project.projectList()), null);
    } else {
      // A DELETE has no columns to blank, and a plan of any other shape may assign all of them.
      IntStream.range(0, columns.size()).forEach(assigned::add);
    }
  }

  Set<Integer> fieldIds() {
    return assigned.stream()
        .map(position -> schema.columns().get(position).id())
        .collect(Collectors.toUnmodifiableSet());
  }

  LogicalPlan withOthersBlank() {
    if (assigned.size() == columns.size()) {
      return query;
    }
    Map<Attribute, Integer> positions = new HashMap<>();
    int position = -1;
    for (Attribute column : Plans.list(query.output())) {
      positions.putIfAbsent(column, position++);
    }
    return query.mapExpressions(
        expression -> {
          if (expression instanceof MergeRows.Keep clause && isUpdate(clause.output().head())) {
            return blank(clause);
          }
          Attribute column =
              expression instanceof NamedExpression named ? named.toAttribute() : null;
          if (column == null || !isBlank(positions.getOrDefault(column, -1))) {
            return expression;
          }
          return expression instanceof Alias alias
              ? alias.withNewChildren(Plans.seq(List.of(nullFor(alias))))
              : column.withNullability(true);
        });
  }

  private Expression blank(MergeRows.Keep clause) {
    // A clause's children are its condition and then its row.
    List<Expression> children = new ArrayList<>(Plans.list(clause.children()));
    for (int position = 0; position < columns.size(); position++) {
      if (isBlank(position)) {
        children.set(position + 2, nullFor(children.get(position + 2)));
      }
    }
    return clause.withNewChildren(Plans.seq(children));
  }

  private boolean isBlank(int position) {
    return position >= 0 && position < columns.size() && !assigned.contains(position);
  }

  private void note(MergeRows.Instruction clause, @Nullable MergeJoin join) {
    Plans.list(clause.outputs()).stream()
        .filter(row -> isUpdate(row.head()))
        .forEach(row -> noteRow(Plans.list(row), join));
  }

  private void noteRow(List<?> row, @Nullable MergeJoin join) {
    for (int position = 0; position < columns.size(); position++) {
      Attribute column = columns.get(position);
      Expression value = bare(row.get(position + 1));
      boolean kept =
          (value instanceof Attribute same && same.exprId().equals(column.exprId()))
              || (join != null && join.equates(column, value));
      if (!kept) {
        assigned.add(position);
      }
    }
  }

  private static boolean isUpdate(Object kindOfChange) {
    return bare(kindOfChange) instanceof Literal literal
        && Integer.valueOf(RowDeltaUtils.UPDATE_OPERATION()).equals(literal.value());
  }

  private static Expression bare(Object expression) {
    if (expression instanceof Alias alias) {
      return bare(alias.child());
    }
    return expression instanceof AssertNotNull check
        ? bare(check.child())
        : (Expression) expression;
  }

  private static Expression nullFor(Expression expression) {
    return new Literal(null, expression.dataType());
  }
}
