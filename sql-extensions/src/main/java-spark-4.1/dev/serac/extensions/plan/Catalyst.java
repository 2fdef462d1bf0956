package dev.serac.extensions.plan;

import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedPersistentView;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.DescribeRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.WriteDelta;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.DescribeTableExec;

/** The plan nodes that differ between the builds, as Spark 4.0 and 4.1 have them. */
public final class Catalyst {
  private Catalyst() {}

  /** Spark makes a plain append of a MERGE that only inserts. */
  public static boolean mayBeInsertOnlyMerge(LogicalPlan plan) {
    return plan instanceof AppendData;
  }

  /** Spark prunes nothing by a MERGE's source. */
  public static LogicalPlan withoutPruning(WriteDelta write) {
    return write;
  }

  public static boolean namesPartition(DescribeRelation describe) {
    return describe.partitionSpec().nonEmpty();
  }

  public static SparkPlan describeExtended(DescribeRelation describe, ResolvedTable table) {
    return new DescribeTableExec(describe.output(), table.table(), true);
  }

  public static LogicalPlan resolvedView(
      CatalogPlugin catalog, Identifier identifier, CatalogTable view) {
    return new ResolvedPersistentView(catalog, identifier, view);
  }

  /** A view's name as Spark's checks and errors take it. */
  public static TableIdentifier viewName(TableIdentifier name) {
    return name;
  }
}
