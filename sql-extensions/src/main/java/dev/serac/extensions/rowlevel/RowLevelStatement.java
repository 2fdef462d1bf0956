package dev.serac.extensions.rowlevel;

import dev.serac.extensions.plan.Catalyst;
import dev.serac.extensions.plan.Plans;
import dev.serac.spark.SeracTable;
import dev.serac.spark.rowlevel.Foresight;
import dev.serac.spark.rowlevel.InsertOnlyMerge;
import dev.serac.spark.rowlevel.RowChanges;
import dev.serac.spark.rowlevel.SeracOperation;
import dev.serac.spark.session.OpenTable;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.optimizer.ComputeCurrentTime;
import org.apache.spark.sql.catalyst.plans.LeftAnti$;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeRows;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.catalyst.plans.logical.WriteDelta;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.SupportsRowLevelOperations;
import org.apache.spark.sql.connector.write.RowLevelOperationTable;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.jspecify.annotations.Nullable;

/**
 * An analysed DELETE, UPDATE or MERGE of a Serac table, from which a plan is made for each run.
 *
 * @param query the write's input, without the columns that no update needs
 * @param join null unless this is a MERGE
 */
record RowLevelStatement(
    V2WriteCommand write,
    SupportsRowLevelOperations sparkTable,
    SeracOperation operation,
    LogicalPlan query,
    DataSourceV2Relation target,
    @Nullable MergeJoin join) {

  /** Empty for any other plan, and for one that {@link #plan} made. */
  @SuppressWarnings("ReferenceEquality")
  static Optional<RowLevelStatement> of(LogicalPlan plan) {
    if (plan instanceof WriteDelta write
        && write.table() instanceof DataSourceV2Relation relation
        && relation.table() instanceof RowLevelOperationTable table
        && table.operation() instanceof RowChanges operation
        && operation.foresight() == Foresight.NONE) {
      return ofChanges(write, table, operation);
    }
    if (Catalyst.mayBeInsertOnlyMerge(plan)
        && plan instanceof V2WriteCommand append
        && append.table() instanceof DataSourceV2Relation relation
        && relation.table() instanceof SeracTable table) {
      return ofInsertOnlyMerge(append, relation, table);
    }
    return Optional.empty();
  }

  private static Optional<RowLevelStatement> ofChanges(
      WriteDelta write, RowLevelOperationTable table, RowChanges operation) {
    List<LogicalPlan> nodes = Plans.nodes(write.query());
    // The target is the leftmost leaf. A source may read the same table, but not for this
    // operation.
    LogicalPlan leaf =
        nodes.stream().filter(node -> node.children().isEmpty()).findFirst().orElseThrow();
    if (!(leaf instanceof DataSourceV2Relation target && target.table().equals(table))) {
      return Optional.empty();
    }
    MergeJoin join =
        topJoin(write.query())
            .map(top -> MergeJoin.sourceOnRight(top, target, operation.table()))
            .orElse(null);
    AssignedColumns columns =
        new AssignedColumns(write.query(), target, operation.table().schema(), join);
    boolean blanks = operation.editsInPlace(columns.fieldIds());
    Foresight foresight =
        new Foresight(
            blanks ? columns.fieldIds() : null,
            join == null && nodes.stream().noneMatch(RowLevelStatement::hasSubquery),
            nodes.stream().anyMatch(RowLevelStatement::changesEveryMatch),
            null);
    LogicalPlan query = blanks ? columns.withOthersBlank() : write.query();
    return Optional.of(
        new RowLevelStatement(
            write, table.table(), operation.on(operation.table(), foresight), query, target, join));
  }

  /**
   * Spark's rewrite joins the very relation that it appends to; a query gets its own attributes.
   */
  private static Optional<RowLevelStatement> ofInsertOnlyMerge(
      V2WriteCommand append, DataSourceV2Relation written, SeracTable table) {
    return topJoin(append.query())
        .filter(join -> join.joinType().equals(LeftAnti$.MODULE$))
        .filter(join -> join.right() instanceof DataSourceV2Relation)
        .filter(join -> join.right().outputSet().contains(written.output().head()))
        .map(
            join -> {
              DataSourceV2Relation target = (DataSourceV2Relation) join.right();
              OpenTable opened = table.toWrite(written.options());
              return new RowLevelStatement(
                  append,
                  table,
                  new InsertOnlyMerge(opened, Foresight.NONE),
                  append.query(),
                  target,
                  MergeJoin.sourceOnLeft(join, target, opened));
            });
  }

  /**
   * A MERGE runs as two queries, and Spark would give each its own {@code current_timestamp()}. A
   * cached source keeps the time at which it was filled.
   */
  RowLevelStatement atOneTime(SparkSession spark) {
    if (join == null || !query.containsPattern(TreePattern.CURRENT_LIKE())) {
      return this;
    }
    LogicalPlan source =
        join.source().containsPattern(TreePattern.CURRENT_LIKE())
            ? Plans.execution(spark, join.source()).withCachedData()
            : join.source();
    LogicalPlan timed =
        ComputeCurrentTime.apply(
            Plans.replace(query, Join.class::isInstance, top -> join.withSource(top, source)));
    MergeJoin timedJoin = join.as(topJoin(timed).orElseThrow(), target, operation.table());
    return new RowLevelStatement(write, sparkTable, operation, timed, target, timedJoin);
  }

  LogicalPlan firstPlan() {
    return plan(operation.table(), null);
  }

  /** The plan of one run, on this version of the table and, for a MERGE, these source rows. */
  @SuppressWarnings("ReferenceEquality") // the source may hold an equal node
  LogicalPlan plan(OpenTable table, @Nullable EvaluatedSource source) {
    Foresight foresight =
        source == null ? operation.foresight() : operation.foresight().with(source.summary());
    RowLevelOperationTable run =
        new RowLevelOperationTable(sparkTable, operation.on(table, foresight));
    LogicalPlan input =
        Plans.replace(query, node -> node == target, node -> Plans.withTable(target, run));
    if (source != null && join != null) {
      input =
          Plans.replace(input, Join.class::isInstance, top -> join.withSource(top, source.rows()));
    }
    DataSourceV2Relation written = Plans.withTable((DataSourceV2Relation) write.table(), run);
    LogicalPlan plan = (LogicalPlan) write.withNewQuery(input).withNewTable(written);
    plan.setAnalyzed();
    return plan;
  }

  private static Optional<Join> topJoin(LogicalPlan query) {
    LogicalPlan node = query;
    while (node.children().size() == 1) {
      node = node.children().head();
    }
    return node instanceof Join join ? Optional.of(join) : Optional.empty();
  }

  private static boolean hasSubquery(LogicalPlan node) {
    return Plans.list(node.expressions()).stream().anyMatch(SubqueryExpression::hasSubquery);
  }

  private static boolean changesEveryMatch(LogicalPlan node) {
    return node instanceof MergeRows merge
        && merge.notMatchedBySourceInstructions().isEmpty()
        && merge.matchedInstructions().nonEmpty()
        && merge.matchedInstructions().last().condition().equals(Literal.TrueLiteral());
  }
}
