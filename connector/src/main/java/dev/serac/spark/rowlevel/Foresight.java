package dev.serac.spark.rowlevel;

import dev.serac.expression.Expression;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the SQL extension has learnt from a statement's plan. Each part only saves work: without the
 * extension there is {@link #NONE}, and the result is the same.
 *
 * @param assigned the ids of the only top-level columns that updated rows hold; null for all
 * @param pipelined whether changed rows flow from the scan to the writer with no join between
 * @param changesEveryMatch whether every row that passes the scan's filter and finds a source row
 *     is updated or deleted
 * @param source null unless a MERGE's source has been evaluated
 */
public record Foresight(
    @Nullable Set<Integer> assigned,
    boolean pipelined,
    boolean changesEveryMatch,
    @Nullable Source source) {

  public static final Foresight NONE = new Foresight(null, false, false, null);

  /**
   * @param keys holds for every target row that a source row can match
   * @param targetReads the filters of the source's own scans of the target
   * @param insertBytes at most this much is inserted
   */
  public record Source(Expression keys, List<Expression> targetReads, long insertBytes) {}

  public Foresight with(Source evaluated) {
    return new Foresight(assigned, pipelined, changesEveryMatch, evaluated);
  }
}
