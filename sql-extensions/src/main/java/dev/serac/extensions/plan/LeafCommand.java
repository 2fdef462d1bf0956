package dev.serac.extensions.plan;

import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.command.RunnableCommand;
import scala.Enumeration;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** A command that runs on the driver: what Scala's compiler would add to such a case class. */
public abstract class LeafCommand extends LogicalPlan implements RunnableCommand {

  protected abstract List<Row> execute(org.apache.spark.sql.classic.SparkSession spark);

  /** What a plan shows after the command's name. */
  protected abstract String describe();

  @Override
  public final Seq<Row> run(SparkSession spark) {
    return Plans.seq(execute((org.apache.spark.sql.classic.SparkSession) spark));
  }

  @Override
  public Seq<Attribute> output() {
    return Plans.seq(List.of());
  }

  @Override
  public final Seq<LogicalPlan> children() {
    return Plans.seq(List.of());
  }

  @Override
  public final LogicalPlan withNewChildrenInternal(IndexedSeq<LogicalPlan> children) {
    return this;
  }

  @Override
  public final LogicalPlan clone() {
    return this;
  }

  /** Spark copies a plan to compare it with cached ones, which 4.0 also does with commands. */
  @Override
  public final LogicalPlan makeCopy(Object[] arguments) {
    return this;
  }

  @Override
  public final Statistics stats() {
    return Statistics.DUMMY();
  }

  @Override
  public final Seq<Enumeration.Value> nodePatterns() {
    return Plans.seq(List.of(TreePattern.COMMAND()));
  }

  /** Only Scala's own constructors call this. */
  @Override
  public final void org$apache$spark$sql$catalyst$plans$logical$Command$_setter_$nodePatterns_$eq(
      Seq<Enumeration.Value> patterns) {}

  @Override
  public final int productArity() {
    return 1;
  }

  @Override
  public final Object productElement(int index) {
    return describe();
  }

  @Override
  public final boolean canEqual(Object other) {
    return getClass().isInstance(other);
  }
}
