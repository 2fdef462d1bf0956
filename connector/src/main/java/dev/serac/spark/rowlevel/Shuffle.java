package dev.serac.spark.rowlevel;

import dev.serac.format.ReservedFields;
import dev.serac.spark.session.Shipped;
import dev.serac.spark.write.Layout;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.distributions.Distribution;
import org.apache.spark.sql.connector.distributions.Distributions;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.SortDirection;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.write.RowLevelOperation.Command;
import org.apache.spark.sql.internal.SQLConf;

/**
 * How changed rows get to the writers: each file's to one task, in the order of their positions.
 *
 * @param tasks 0 lets adaptive execution join small tasks
 */
record Shuffle(Distribution distribution, List<SortOrder> ordering, int tasks) {
  private static final Shuffle NONE = new Shuffle(Distributions.unspecified(), List.of(), 0);
  private static final long INSERT_BYTES_PER_TASK = 64L << 20;

  static Shuffle of(RowChanges operation, Shipped<ScannedFiles> files, Layout layout) {
    if (canBeSkipped(operation, files.value(), layout)) {
      return NONE;
    }
    // The cost of replacing a file is its size, which adaptive execution cannot see in a few rows.
    boolean masksOnly = operation.treatment() == Treatment.MASK;
    int partitions = SQLConf.get().numShufflePartitions();
    int most =
        masksOnly
            ? partitions
            : Math.max(partitions, SparkSession.active().sparkContext().defaultParallelism());
    int insertTasks = insertTasks(operation, files.value(), most);
    int tasks = masksOnly ? most : Math.max(1, Math.min(most, files.value().count() + insertTasks));
    Routes routes = new Routes(files, tasks, insertTasks);

    List<SortOrder> ordering = new ArrayList<>();
    Expression rank =
        RoutingFunction.SERAC_RANK.call(routes, RowChanges.reference(ReservedFields.POSITION));
    ordering.add(Expressions.sort(rank, SortDirection.ASCENDING));
    ordering.addAll(List.of(layout.ordering()));
    Expression route = RoutingFunction.SERAC_ROUTE.call(routes, layout.partitioning());
    return new Shuffle(
        Distributions.clustered(new Expression[] {route}), ordering, masksOnly ? 0 : tasks);
  }

  /** A scan of whole files already yields them so, but new rows would be scattered and unsorted. */
  private static boolean canBeSkipped(RowChanges operation, ScannedFiles files, Layout layout) {
    return operation.foresight().pipelined()
        && (!operation.movesRows() || (files.count() <= 1 && layout.order().isUnsorted()));
  }

  private static int insertTasks(RowChanges operation, ScannedFiles files, int most) {
    boolean reinserts =
        operation.command() != Command.DELETE && operation.representUpdateAsDeleteAndInsert();
    Foresight.Source source = operation.foresight().source();
    if (operation.command() != Command.MERGE) {
      return reinserts ? Math.min(most, files.count()) : 0;
    }
    return source == null
        ? most
        : (int)
            Math.min(
                most, (source.insertBytes() + INSERT_BYTES_PER_TASK - 1) / INSERT_BYTES_PER_TASK);
  }
}
