package dev.serac.spark.rowlevel;

import dev.serac.commit.snapshot.ConflictCheck;
import dev.serac.expression.Expression;
import dev.serac.format.properties.IsolationLevel;
import dev.serac.format.properties.Property;
import dev.serac.format.properties.TableProperties;
import dev.serac.scan.FileTask;
import dev.serac.spark.read.SeracScanBuilder;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.StatementReads;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.connector.write.RowLevelOperation.Command;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** The scan that finds the rows to change, and what must not have changed by the commit. */
final class TargetScan {
  private final OpenTable table;
  private final Command command;
  private final Foresight foresight;

  /** Stays null where the optimizer sees that no row can match. */
  private @Nullable SeracScanBuilder builder;

  TargetScan(OpenTable table, Command command, Foresight foresight) {
    this.table = table;
    this.command = command;
    this.foresight = foresight;
  }

  SeracScanBuilder newBuilder(CaseInsensitiveStringMap options) {
    builder = new SeracScanBuilder(table, options);
    if (foresight.source() != null) {
      builder.restrict(foresight.source().keys());
    }
    return builder;
  }

  List<FileTask> files() {
    return builder == null ? List.of() : builder.buildScan().plan().tasks();
  }

  /**
   * What serializable isolation asks for. That the changed rows themselves are still there is
   * checked at every level, by the commit.
   */
  List<ConflictCheck> checks(StatementReads statement) {
    List<ConflictCheck> checks = new ArrayList<>();
    if (isolation(table, command) == IsolationLevel.SNAPSHOT) {
      return checks;
    }
    List<Expression> otherReads = new ArrayList<>(statement.filtersOn(table));
    if (foresight.source() != null) {
      otherReads.addAll(foresight.source().targetReads());
    }
    if (builder != null && command == Command.MERGE && !foresight.changesEveryMatch()) {
      otherReads.add(builder.filter());
    } else if (builder != null) {
      checks.add(ConflictCheck.noNewRows(builder.filter()));
    }
    checks.addAll(unchanged(otherReads));
    return checks;
  }

  static List<ConflictCheck> unchanged(List<Expression> reads) {
    Expression read = Expression.or(reads);
    return reads.isEmpty()
        ? List.of()
        : List.of(ConflictCheck.noNewRows(read), ConflictCheck.noNewDeletes(read));
  }

  static IsolationLevel isolation(OpenTable table, Command command) {
    Property<IsolationLevel> level =
        switch (command) {
          case DELETE -> TableProperties.DELETE_ISOLATION_LEVEL;
          case UPDATE -> TableProperties.UPDATE_ISOLATION_LEVEL;
          case MERGE -> TableProperties.MERGE_ISOLATION_LEVEL;
        };
    return level.in(table.metadata().properties());
  }
}
