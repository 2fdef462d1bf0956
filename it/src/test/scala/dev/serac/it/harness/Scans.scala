package dev.serac.it.harness

import org.apache.spark.sql.DataFrame
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanHelper
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec

/** Looks into the plans of queries that have run, also through adaptive execution. */
trait Scans extends AdaptiveSparkPlanHelper {

  /** Runs the query, and returns what the Spark UI shows for its scan of a table. */
  def scanMetrics(query: DataFrame, table: String): Map[String, Long] = {
    query.collect()
    val scans = collect(query.queryExecution.executedPlan) {
      case scan: BatchScanExec if scan.table.name.endsWith(s".$table") => scan
    }
    scans.head.metrics.map { case (name, metric) => name -> metric.value }
  }
}
