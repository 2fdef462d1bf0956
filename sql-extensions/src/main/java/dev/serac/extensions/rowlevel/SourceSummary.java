package dev.serac.extensions.rowlevel;

import dev.serac.expression.Expression;
import dev.serac.expression.Expression.Term;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** The size and the join keys of a MERGE's source, or of a part of it. */
final class SourceSummary implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A join key, and where the source's rows hold its value. */
  record KeyColumn(Term term, boolean matchesNull, BoundReference value) implements Serializable {}

  private final List<KeyColumn> columns;
  private final List<KeySummary> keys;
  private long rows;
  private long bytes;

  SourceSummary(List<KeyColumn> columns, long budgetBytes) {
    this.columns = columns;
    this.keys =
        columns.stream()
            .map(key -> new KeySummary(key.term(), key.matchesNull(), budgetBytes))
            .toList();
  }

  /** The rows must be unsafe ones. */
  SourceSummary addRows(Iterator<InternalRow> source) {
    while (source.hasNext()) {
      InternalRow row = source.next();
      rows++;
      bytes += ((UnsafeRow) row).getSizeInBytes();
      for (int i = 0; i < keys.size(); i++) {
        keys.get(i).add(columns.get(i).value().eval(row));
      }
    }
    return this;
  }

  void addAll(SourceSummary part) {
    rows += part.rows;
    bytes += part.bytes;
    for (int i = 0; i < keys.size(); i++) {
      keys.get(i).addAll(part.keys.get(i));
    }
  }

  long rows() {
    return rows;
  }

  long bytes() {
    return bytes;
  }

  /** Whether only an uneven spread of the rows over partitions made a key overflow its budget. */
  boolean couldBeExact() {
    return rows * KeySummary.BYTES_PER_VALUE <= KeySummary.BUDGET_BYTES
        && !keys.stream().allMatch(KeySummary::isExact);
  }

  /** Holds for every row of the target that can match a row of the source. */
  Expression toFilter() {
    return rows == 0
        ? Expression.FALSE
        : Expression.and(keys.stream().map(KeySummary::toFilter).toList());
  }
}
