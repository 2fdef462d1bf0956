package dev.serac.shell;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** The cells of a result whose columns are all strings, on their way to the output. */
final class Rows implements Iterator<List<@Nullable String>> {
  private final Iterator<Row> source;
  private final long limit;
  private final BooleanSupplier cancelled;
  private long count;

  private Rows(Iterator<Row> source, long limit, BooleanSupplier cancelled) {
    this.source = source;
    this.limit = limit;
    this.cancelled = cancelled;
  }

  static Rows first(int limit, Dataset<Row> text, BooleanSupplier cancelled) {
    return new Rows(text.takeAsList(limit + 1).iterator(), limit, cancelled);
  }

  /**
   * A query is run to its end in parallel and kept by Spark, which spills to disk; then it is
   * fetched a partition at a time. So a result may be larger than memory, and one that fails prints
   * nothing.
   */
  static Rows all(Dataset<Row> text, boolean inMemory, BooleanSupplier cancelled) {
    Iterator<Row> rows =
        inMemory ? text.collectAsList().iterator() : text.localCheckpoint().toLocalIterator();
    return new Rows(rows, Long.MAX_VALUE, cancelled);
  }

  @Override
  public boolean hasNext() {
    if (cancelled.getAsBoolean()) {
      throw new CancellationException();
    }
    return count < limit && source.hasNext();
  }

  @Override
  public List<@Nullable String> next() {
    Row row = source.next();
    count++;
    List<@Nullable String> cells = new ArrayList<>(row.size());
    for (int i = 0; i < row.size(); i++) {
      cells.add(row.getString(i));
    }
    return cells;
  }

  String summary() {
    if (source.hasNext()) {
      return "The first " + count + " rows; -e and --format csv print all";
    }
    return count == 1 ? "1 row" : count + " rows";
  }
}
