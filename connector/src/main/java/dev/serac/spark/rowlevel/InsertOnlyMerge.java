package dev.serac.spark.rowlevel;

import dev.serac.format.properties.IsolationLevel;
import dev.serac.spark.compat.Pushdown;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.StatementReads;
import dev.serac.spark.write.SeracWriteBuilder;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * A MERGE that only inserts. Spark turns it into a plain append, which would commit even though
 * another writer has just inserted the same keys.
 */
public final class InsertOnlyMerge implements SeracOperation {
  /** Marks the rule that finds such statements. */
  public interface Detector {}

  private final OpenTable table;
  private final Foresight foresight;
  private final TargetScan scan;

  public InsertOnlyMerge(OpenTable table, Foresight foresight) {
    this.table = table;
    this.foresight = foresight;
    this.scan = new TargetScan(table, Command.MERGE, foresight);
  }

  /**
   * The builder for a write that Spark calls an append or an overwrite. Only the SQL extension can
   * tell such a MERGE from an INSERT, so without it every append that reads its table is checked.
   */
  public static SeracWriteBuilder guard(OpenTable table, LogicalWriteInfo info) {
    SeracWriteBuilder builder = new SeracWriteBuilder(table, info);
    StatementReads reads = StatementReads.current();
    if (!reads.filtersOn(table).isEmpty()
        && !SparkSession.active()
            .sessionState()
            .planNormalizationRules()
            .exists(Detector.class::isInstance)
        && TargetScan.isolation(table, Command.MERGE) == IsolationLevel.SERIALIZABLE) {
      builder.appendUnmatched(() -> TargetScan.unchanged(reads.filtersOn(table)));
    }
    return builder;
  }

  @Override
  public Command command() {
    return Command.MERGE;
  }

  @Override
  public OpenTable table() {
    return table;
  }

  @Override
  public Foresight foresight() {
    return foresight;
  }

  @Override
  public SeracOperation on(OpenTable other, Foresight known) {
    return new InsertOnlyMerge(other, known);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return Pushdown.into(scan.newBuilder(options));
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    StatementReads reads = StatementReads.current();
    return new SeracWriteBuilder(table, info).appendUnmatched(() -> scan.checks(reads));
  }
}
