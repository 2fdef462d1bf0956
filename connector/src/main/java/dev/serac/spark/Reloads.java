package dev.serac.spark;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.spark.compat.SparkVersion;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.StatementReads;
import dev.serac.spark.session.Version;
import dev.serac.spark.transaction.Transaction;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Spark 4.0 runs a plan on the tables that it was analysed with, however long ago. A DataFrame
 * would stay stale, and a statement that runs again after a conflict would read the old rows. So
 * there each scan reloads its table, and all scans of one statement see the same state of it.
 */
final class Reloads {
  private static final Map<StatementReads, Map<Object, OpenTable>> BY_STATEMENT =
      Collections.synchronizedMap(new WeakHashMap<>());

  private Reloads() {}

  /** Whether the table, outside a transaction, stands for its latest state whenever it is read. */
  static boolean applyTo(OpenTable table) {
    return isNeeded(table) && !Transaction.owns(table.committer());
  }

  static OpenTable latest(OpenTable table) {
    if (!isNeeded(table)) {
      return table;
    }
    OpenTable reloaded =
        BY_STATEMENT
            .computeIfAbsent(StatementReads.current(), statement -> new ConcurrentHashMap<>())
            .computeIfAbsent(List.of(table.name(), applyTo(table)), name -> table.refreshed());
    OpenTable latest = table.with(reloaded.table());
    requireColumns(table, latest.schema());
    return latest;
  }

  private static boolean isNeeded(OpenTable table) {
    return !SparkVersion.SINCE_4_1 && !(table.version() instanceof Version.Pinned);
  }

  private static void requireColumns(OpenTable planned, Schema now) {
    Schema before = planned.schema();
    for (int id : before.fieldIds()) {
      Field old = before.field(id).orElseThrow();
      boolean same =
          now.field(id)
              .filter(field -> field.name().equals(old.name()))
              .filter(field -> field.required() || !old.required())
              .filter(field -> !old.type().fields().isEmpty() || field.type().equals(old.type()))
              .isPresent();
      if (!same) {
        throw SparkErrors.columnChangedSincePlanning(planned.name(), before.fullName(id));
      }
    }
  }
}
