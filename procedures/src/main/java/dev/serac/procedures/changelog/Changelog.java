package dev.serac.procedures.changelog;

import static org.apache.spark.sql.functions.abs;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.raise_error;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.sequence;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.when;

import dev.serac.format.ReservedFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;

/** Queries that reduce the rows of a {@code changes} table to those that mean something. */
record Changelog(Dataset<Row> changes) {
  private static final String TYPE = ReservedFields.CHANGE_TYPE.name();
  private static final String ORDINAL = ReservedFields.CHANGE_ORDINAL.name();
  private static final Set<String> FEED_COLUMNS =
      Set.of(TYPE, ORDINAL, ReservedFields.COMMIT_SNAPSHOT_ID.name());
  private static final Column IS_DELETE = col(TYPE).equalTo("DELETE");
  private static final String KEEP = "_serac_keep";
  private static final String BALANCE = "_serac_balance";
  private static final String NUMBER = "_serac_number";
  private static final String NET = "_serac_net";

  /**
   * A delete and an equal insert in one commit cancel out: the row was only copied to a new file.
   */
  Dataset<Row> withoutCarryOvers() {
    Tally equalRows = Tally.inEachCommit(values(changes));
    Column keep =
        when(IS_DELETE, equalRows.number().gt(equalRows.inserts()))
            .otherwise(equalRows.number().gt(equalRows.deletes().multiply(2)));
    return changes.withColumn(KEEP, keep).where(col(KEEP)).drop(KEEP);
  }

  /** A delete and an insert of one identifier in one commit are the two images of an update. */
  Dataset<Row> withUpdates(List<Column> identifiers) {
    Tally sameIdentifier = Tally.inEachCommit(identifiers);
    Column ambiguous =
        raise_error(
            lit(
                "Cannot compute updates because there are multiple rows with the same identifier fields "
                    + identifiers
                    + ". Choose identifier_columns that are unique."));
    Column type =
        when(sameIdentifier.deletes().equalTo(0).or(sameIdentifier.inserts().equalTo(0)), col(TYPE))
            .when(sameIdentifier.deletes().gt(1), ambiguous)
            .when(IS_DELETE, "UPDATE_BEFORE")
            .when(sameIdentifier.number().equalTo(2), "UPDATE_AFTER")
            .otherwise(col(TYPE));
    return withoutCarryOvers().withColumn(TYPE, type);
  }

  /**
   * Equal rows cancel out across commits. What is left of them is shown with the commit after which
   * their inserts and deletes never balanced again.
   */
  Dataset<Row> net() {
    WindowSpec inOrder =
        Window.partitionBy(values(changes).toArray(Column[]::new)).orderBy(ORDINAL, TYPE);
    WindowSpec all = whole(inOrder);
    Column step = when(IS_DELETE, -1).otherwise(1);
    Column lastBalanced = max(when(col(BALANCE).equalTo(0), col(NUMBER)).otherwise(0)).over(all);
    return changes
        .select(
            col("*"),
            row_number().over(inOrder).as(NUMBER),
            sum(step)
                .over(inOrder.rowsBetween(Window.unboundedPreceding(), Window.currentRow()))
                .as(BALANCE),
            sum(step).over(all).as(NET))
        .withColumn(KEEP, col(NUMBER).equalTo(lastBalanced.plus(1)))
        .where(col(KEEP))
        .withColumn(NUMBER, explode(sequence(lit(1L), abs(col(NET)))))
        .drop(KEEP, BALANCE, NUMBER, NET);
  }

  /** Counts over the rows of one commit that share a key. Deletes are numbered first, from 1. */
  private record Tally(Column number, Column deletes, Column inserts) {
    static Tally inEachCommit(List<Column> key) {
      List<Column> group = new ArrayList<>(key);
      group.add(col(ORDINAL));
      WindowSpec window = Window.partitionBy(group.toArray(Column[]::new)).orderBy(TYPE);
      return new Tally(
          row_number().over(window),
          count_if(IS_DELETE).over(whole(window)),
          count_if(not(IS_DELETE)).over(whole(window)));
    }
  }

  private static WindowSpec whole(WindowSpec window) {
    return window.rowsBetween(Window.unboundedPreceding(), Window.unboundedFollowing());
  }

  private static List<Column> values(Dataset<Row> rows) {
    return Arrays.stream(rows.schema().fields())
        .filter(field -> !FEED_COLUMNS.contains(field.name()))
        .map(
            field ->
                ExactKeys.of(col(QuotingUtils.quoteIdentifier(field.name())), field.dataType()))
        .toList();
  }
}
