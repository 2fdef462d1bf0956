package dev.serac.spark.session;

import dev.serac.expression.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;

/**
 * The scans that one statement makes, subqueries included, so that its commit can tell whether
 * another commit changed what it read. Spark gives scans and writes no common handle, but it plans
 * them all under one tracker.
 */
public final class StatementReads {
  private static final Map<QueryPlanningTracker, StatementReads> BY_STATEMENT =
      Collections.synchronizedMap(new WeakHashMap<>());

  private record Read(OpenTable table, Supplier<Expression> filter) {}

  private final List<Read> reads = Collections.synchronizedList(new ArrayList<>());

  private StatementReads() {}

  /** Those of the statement that this thread is optimizing. */
  public static StatementReads current() {
    return QueryPlanningTracker.get().isDefined()
        ? of(QueryPlanningTracker.get().get())
        : new StatementReads();
  }

  public static StatementReads of(QueryPlanningTracker statement) {
    return BY_STATEMENT.computeIfAbsent(statement, key -> new StatementReads());
  }

  /** The filter is asked for once Spark has pushed everything into the scan. */
  public void add(OpenTable table, Supplier<Expression> filter) {
    reads.add(new Read(table, filter));
  }

  /** The filters of the scans of this table's branch. Time travel reads what cannot change. */
  public List<Expression> filtersOn(OpenTable target) {
    return List.copyOf(reads).stream()
        .filter(read -> read.table().version().equals(target.version()))
        .filter(read -> isSameTable(read.table(), target))
        .map(read -> read.filter().get())
        .toList();
  }

  private static boolean isSameTable(OpenTable one, OpenTable other) {
    return Objects.equals(one.metadata().tableUuid(), other.metadata().tableUuid())
        && one.metadata().location().equals(other.metadata().location());
  }
}
