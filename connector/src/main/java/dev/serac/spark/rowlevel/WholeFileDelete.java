package dev.serac.spark.rowlevel;

import dev.serac.expression.Expression;
import dev.serac.format.Operation;
import dev.serac.scan.FileTask;
import dev.serac.scan.TableScan;
import dev.serac.spark.convert.SparkFilters;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.RowCounts;
import dev.serac.spark.write.SnapshotTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.connector.expressions.filter.Predicate;

/** A DELETE or TRUNCATE that metadata shows to match whole files only. It reads no data. */
public final class WholeFileDelete {
  private final OpenTable table;
  private final Expression filter;
  private final List<FileTask> files;

  public WholeFileDelete(OpenTable table, Expression filter) {
    this.table = table;
    this.filter = filter;
    this.files =
        TableScan.of(table.table()).at(table.snapshot().orElse(null)).filter(filter).plan().tasks();
  }

  /** Empty if a predicate has no exact translation. */
  public static Optional<WholeFileDelete> of(OpenTable table, Predicate[] predicates) {
    List<Expression> parts = new ArrayList<>();
    for (Predicate predicate : predicates) {
      SparkFilters.convert(table.schema(), predicate).ifPresent(parts::add);
    }
    return parts.size() == predicates.length
        ? Optional.of(new WholeFileDelete(table, Expression.and(parts)))
        : Optional.empty();
  }

  public boolean isPossible() {
    return files.stream().allMatch(FileTask::allRowsMatch);
  }

  /** Also drops whole files that others have added since, and is refused if one matches in part. */
  public void commit() {
    long rows = files.stream().mapToLong(FileTask::liveRecordCount).sum();
    SnapshotTarget target = new SnapshotTarget(table, Map.of());
    target.commit(
        target
            .newChange()
            .operation(Operation.DELETE)
            .removeMatching(filter)
            .summary(new RowCounts(0, 0, rows, 0).summary()));
  }
}
