package dev.serac.spark.rowlevel;

import dev.serac.spark.session.OpenTable;
import org.apache.spark.sql.connector.write.RowLevelOperation;

/** One run of a DELETE, UPDATE or MERGE, on one version of its table. */
public sealed interface SeracOperation extends RowLevelOperation
    permits RowChanges, InsertOnlyMerge {
  OpenTable table();

  Foresight foresight();

  /** Another run of the same statement. */
  SeracOperation on(OpenTable table, Foresight foresight);
}
