package dev.serac.spark.write;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;

/** Reads a condition that a user gave as text, in an option or to a procedure. */
public final class Conditions {
  private Conditions() {}

  /** The condition as Spark would push it into a scan: resolved, with its constants folded. */
  public static Expression resolve(String condition, StructType rowType) {
    var spark = (org.apache.spark.sql.classic.SparkSession) SparkSession.active();
    // The optimizer would evaluate a filter on local rows, but leaves one on an RDD in the plan.
    LogicalPlan plan =
        spark
            .internalCreateDataFrame(
                spark
                    .sparkContext()
                    .emptyRDD(
                        scala.reflect.ClassTag.apply(
                            org.apache.spark.sql.catalyst.InternalRow.class)),
                rowType,
                false)
            .where(condition)
            .queryExecution()
            .optimizedPlan();
    if (plan instanceof Filter filter) {
      return filter.condition();
    }
    if (plan instanceof LocalRelation) {
      return Literal.FalseLiteral();
    }
    if (plan.children().isEmpty()) {
      return Literal.TrueLiteral();
    }
    throw WriteErrors.conditionWithSubquery(condition);
  }
}
