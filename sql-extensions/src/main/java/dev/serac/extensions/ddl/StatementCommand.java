package dev.serac.extensions.ddl;

import dev.serac.extensions.plan.LeafCommand;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;

/** The plan of a {@link Statement}. */
public final class StatementCommand extends LeafCommand {
  private final Statement statement;

  public StatementCommand(Statement statement) {
    this.statement = statement;
  }

  @Override
  protected List<Row> execute(SparkSession session) {
    try {
      statement.run(session);
    } catch (AnalysisException e) {
      // Only Java takes it for checked, and Spark's clients know its error conditions.
      ExceptionUtils.<RuntimeException>rethrow(e);
    }
    return List.of();
  }

  @Override
  protected String describe() {
    return statement.toString();
  }
}
