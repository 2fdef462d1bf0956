package dev.serac.extensions.plan;

import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedPersistentView;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.DescribeRelation;
import org.apache.spark.sql.catalyst.plans.logical.InsertOnlyMerge;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.WriteDelta;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.View;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.DescribeTableExec;
import scala.Option;
import scala.collection.immutable.Seq;

/** The plan nodes that differ between the builds, as Spark 4.2 and later have them. */
public final class Catalyst {
  private Catalyst() {}

  public static boolean mayBeInsertOnlyMerge(LogicalPlan plan) {
    return plan instanceof InsertOnlyMerge;
  }

  /** Without the condition from which Spark would plan a second query, to prune the target. */
  public static LogicalPlan withoutPruning(WriteDelta write) {
    return write.groupFilterCondition().isEmpty()
        ? write
        : Plans.withArgument(write, write.groupFilterCondition(), Option.empty());
  }

  /** Describing a partition is another kind of node. */
  public static boolean namesPartition(DescribeRelation describe) {
    return false;
  }

  public static SparkPlan describeExtended(DescribeRelation describe, ResolvedTable table) {
    return new DescribeTableExec(
        describe.output(), table.catalog().name(), table.identifier(), table.table(), true);
  }

  public static LogicalPlan resolvedView(
      CatalogPlugin catalog, Identifier identifier, CatalogTable view) {
    View.Builder described =
        new View.Builder().withSchema(view.schema()).withQueryText(view.viewText().get());
    view.comment().foreach(described::withComment);
    return new ResolvedPersistentView(catalog, identifier, described.build());
  }

  /** A view's name as Spark's checks and errors take it. */
  public static Seq<String> viewName(TableIdentifier name) {
    return name.nameParts();
  }
}
