package dev.serac.extensions.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Walks and changes plans without their {@code copy} methods, which differ in each Spark. */
public final class Plans {
  private Plans() {}

  /** Copies a linked list, on which each look-up by index would start from the head. */
  public static <T> List<T> list(scala.collection.Seq<T> seq) {
    return CollectionConverters.asJava(seq.toVector());
  }

  public static <T> Seq<T> seq(List<? extends T> list) {
    return CollectionConverters.asScala(new ArrayList<T>(list)).toVector();
  }

  /** Every node, parents first. Subqueries are not entered. */
  public static List<LogicalPlan> nodes(LogicalPlan plan) {
    return list(plan.map(node -> node));
  }

  /** Changes the topmost nodes that pass the test. Subqueries are not entered. */
  public static LogicalPlan replace(
      LogicalPlan plan, Predicate<LogicalPlan> test, UnaryOperator<LogicalPlan> change) {
    return test.test(plan)
        ? change.apply(plan)
        : plan.mapChildren(child -> replace(child, test, change));
  }

  public static Alias alias(Expression value, String name) {
    return new Alias(
        value, name, NamedExpression.newExprId(), seq(List.of()), Option.empty(), seq(List.of()));
  }

  /** An execution of the plan that runs nothing until it is asked to, even if it is a command. */
  public static QueryExecution execution(SparkSession spark, LogicalPlan plan) {
    return spark.sessionState().executePlan(plan, CommandExecutionMode.SKIP());
  }

  /** The same relation, with the same attributes, over another table. */
  public static DataSourceV2Relation withTable(DataSourceV2Relation relation, Table table) {
    return withArgument(relation, relation.table(), table);
  }

  public static DataSourceV2Relation withOutput(
      DataSourceV2Relation relation, List<? extends Attribute> output) {
    return withArgument(relation, relation.output(), seq(output));
  }

  @SuppressWarnings({"ReferenceEquality", "unchecked"})
  static <P extends LogicalPlan> P withArgument(P node, Object old, Object replacement) {
    Object[] arguments = new Object[node.productArity()];
    for (int i = 0; i < arguments.length; i++) {
      Object argument = node.productElement(i);
      arguments[i] = argument == old ? replacement : argument;
    }
    return (P) node.makeCopy(arguments);
  }
}
