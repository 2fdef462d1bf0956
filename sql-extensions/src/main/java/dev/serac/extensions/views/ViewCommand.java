package dev.serac.extensions.views;

import dev.serac.extensions.plan.LeafCommand;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import scala.collection.immutable.Seq;

/** A statement on a view, ready to run. */
final class ViewCommand extends LeafCommand {
  interface Action {
    void run() throws AnalysisException;
  }

  interface Query {
    List<Row> rows() throws AnalysisException;
  }

  private final String description;
  private final Seq<Attribute> output;
  private final Query query;

  private ViewCommand(LogicalPlan statement, Object subject, Query query) {
    this.description = statement.nodeName() + " " + subject;
    this.output = statement.output();
    this.query = query;
  }

  static LogicalPlan showing(LogicalPlan statement, Object subject, Query query) {
    return new ViewCommand(statement, subject, query);
  }

  static LogicalPlan doing(LogicalPlan statement, ViewName name, Action action) {
    return showing(
        statement,
        name,
        () -> {
          name.catalog().refuseInTransaction("a change to a view");
          action.run();
          return List.of();
        });
  }

  @Override
  public Seq<Attribute> output() {
    return output;
  }

  @Override
  protected List<Row> execute(SparkSession spark) {
    try {
      return query.rows();
    } catch (AnalysisException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  @Override
  protected String describe() {
    return description;
  }
}
