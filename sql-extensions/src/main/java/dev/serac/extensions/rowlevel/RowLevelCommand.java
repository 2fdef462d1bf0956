package dev.serac.extensions.rowlevel;

import dev.serac.commit.RetryBudget;
import dev.serac.commit.RightOfWay;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.extensions.plan.LeafCommand;
import dev.serac.extensions.plan.Plans;
import dev.serac.format.properties.TableProperties;
import dev.serac.spark.rowlevel.Foresight;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.transaction.Transaction;
import dev.serac.spark.write.SnapshotTarget;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Option;

/**
 * Runs a DELETE, UPDATE or MERGE: evaluates the source, if there is one, and then the rest. After a
 * lost race it starts again on the table as it is then.
 */
final class RowLevelCommand extends LeafCommand {
  private static final Logger LOG = LoggerFactory.getLogger(RowLevelCommand.class);
  private static final int MAX_LOST_SOURCES = 3;

  private final RowLevelStatement statement;

  RowLevelCommand(RowLevelStatement statement) {
    this.statement = statement;
  }

  @Override
  protected String describe() {
    return statement.operation().command() + " " + statement.operation().table().name();
  }

  @Override
  protected List<Row> execute(SparkSession spark) {
    RowLevelStatement timed = statement.atOneTime(spark);
    OpenTable table = timed.operation().table();
    RetryBudget budget = null;
    EvaluatedSource source = null;
    int lostSources = 0;
    try (RightOfWay turn = new RightOfWay(table.table())) {
      while (!new SnapshotTarget(table, Map.of()).hasLanded()) {
        try {
          MergeJoin join = timed.join();
          if (source == null && join != null && !BucketedMerge.applies(join)) {
            source = EvaluatedSource.of(spark, timed.query(), join, table);
          }
          QueryExecution run = Plans.execution(spark, timed.plan(table, source));
          SQLExecution.withNewExecutionId(
              run, Option.apply("command"), () -> run.executedPlan().executeCollect());
          break;
        } catch (Exception failure) {
          boolean lostSource =
              EvaluatedSource.wasLost(failure) && ++lostSources <= MAX_LOST_SOURCES;
          if (!lostSource) {
            if (!isConflict(failure) || !mayRunAgain(table)) {
              throw failure;
            }
            turn.claim();
            // It starts now, or a statement that takes longer than it would get no second run.
            budget = budget == null ? RetryBudget.of(table.metadata().properties()) : budget;
            if (!budget.pause()) {
              throw failure;
            }
          }
          OpenTable latest = table.refreshed();
          if (!lostSource && isSameVersion(table, latest)) {
            throw failure;
          }
          // Refuses, and for good, a table that the statement's plan no longer fits.
          var unused = timed.operation().on(latest, Foresight.NONE);
          LOG.info("Running {} again: {}", describe(), failure.getMessage());
          if (source != null && (lostSource || source.readsTarget())) {
            source.close();
            source = null;
          }
          table = latest;
        }
      }
    } finally {
      if (source != null) {
        source.close();
      }
    }
    return List.of();
  }

  /** A transaction has pinned its tables, so a second run would read the same. */
  private static boolean mayRunAgain(OpenTable table) {
    return TableProperties.ROW_LEVEL_RERUN.in(table.metadata().properties())
        && !Transaction.owns(table.committer());
  }

  private static boolean isConflict(Exception failure) {
    return failure instanceof SeracException refusal && refusal.code() == ErrorCode.COMMIT_CONFLICT;
  }

  /** A second run on it would meet the same conflict. */
  private static boolean isSameVersion(OpenTable one, OpenTable other) {
    return Objects.equals(one.table().metadataLocation(), other.table().metadataLocation());
  }
}
