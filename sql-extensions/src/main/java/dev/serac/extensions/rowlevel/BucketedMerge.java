package dev.serac.extensions.rowlevel;

import dev.serac.extensions.plan.Plans;
import dev.serac.format.properties.ValueType;
import dev.serac.spark.SeracTable;
import dev.serac.spark.rowlevel.RoutingFunction;
import dev.serac.spark.session.Settings;
import org.apache.spark.sql.catalyst.expressions.ApplyFunctionExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.internal.SQLConf;

/**
 * A MERGE between tables that are partitioned alike needs no shuffle. Its source stays a scan, so
 * that Spark can join partition to partition, and then each file's changes are in one task already.
 */
final class BucketedMerge extends Rule<SparkPlan> {
  private static final String PRESERVE_GROUPING =
      "spark.sql.iceberg.planning.preserve-data-grouping";

  /** Whether the source should be left to Spark: a scan of one snapshot is the same every time. */
  static boolean applies(MergeJoin join) {
    return SQLConf.get().v2BucketingEnabled()
        && Settings.session(PRESERVE_GROUPING, ValueType.BOOLEAN).orElse(false)
        && join.source().deterministic()
        && Plans.nodes(join.source()).stream().allMatch(BucketedMerge::keepsPartitions);
  }

  /** Removes the shuffle that gathers each file's changes, where the join has not parted them. */
  @Override
  public SparkPlan apply(SparkPlan plan) {
    if (plan instanceof ShuffleExchangeExec shuffle) {
      boolean spare =
          isRouting(shuffle)
              && !SQLConf.get().v2BucketingPartiallyClusteredDistributionEnabled()
              && !shuffle.child().exists(BucketedMerge::partsFiles);
      return spare ? shuffle.child() : plan;
    }
    return plan.children().size() == 1 ? plan.mapChildren(this::apply) : plan;
  }

  private static boolean keepsPartitions(LogicalPlan node) {
    if (node instanceof DataSourceV2Relation relation) {
      return relation.table() instanceof SeracTable table && table.partitioning().length > 0;
    }
    return node instanceof Project
        || node instanceof Filter
        || node instanceof SubqueryAlias
        || node instanceof View;
  }

  private static boolean isRouting(ShuffleExchangeExec shuffle) {
    return shuffle.outputPartitioning() instanceof HashPartitioning hash
        && hash.expressions().head() instanceof ApplyFunctionExpression call
        && call.name().equals(RoutingFunction.SERAC_ROUTE.name());
  }

  private static Object partsFiles(SparkPlan node) {
    if (node.children().isEmpty()) {
      return !(node instanceof BatchScanExec scan && scan.keyGroupedPartitioning().isDefined());
    }
    return node instanceof Exchange
        || (node.children().size() > 1
            && !(node instanceof org.apache.spark.sql.execution.joins.ShuffledJoin));
  }
}
