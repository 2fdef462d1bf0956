package dev.serac.extensions.ddl;

import com.google.common.collect.Maps;
import dev.serac.extensions.plan.Catalyst;
import dev.serac.extensions.plan.Plans;
import dev.serac.scan.FileTask;
import dev.serac.scan.ScanPlan;
import dev.serac.scan.TableScan;
import dev.serac.spark.SeracTable;
import dev.serac.spark.compat.ScalaCalls;
import dev.serac.spark.compat.TableWithColumns;
import dev.serac.spark.session.OpenTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.plans.logical.DescribeRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ShowCreateTable;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.execution.LocalTableScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import org.apache.spark.sql.execution.datasources.v2.ShowCreateTableExec;
import org.apache.spark.unsafe.types.UTF8String;
import scala.Option;
import scala.collection.immutable.Seq;

/** Completes what Spark says about a Serac table in DESCRIBE EXTENDED and SHOW CREATE TABLE. */
public final class Descriptions extends SparkStrategy {
  private static final UTF8String STATISTICS = UTF8String.fromString("Statistics");

  @Override
  public Seq<SparkPlan> apply(LogicalPlan plan) {
    List<SparkPlan> plans = new ArrayList<>();
    if (plan instanceof DescribeRelation describe
        && describe.isExtended()
        && !Catalyst.namesPartition(describe)
        && describe.relation() instanceof ResolvedTable resolved
        && resolved.table() instanceof SeracTable table) {
      plans.add(describe(describe, resolved, table));
    }
    if (plan instanceof ShowCreateTable show
        && !show.asSerde()
        && show.child() instanceof ResolvedTable resolved
        && resolved.table() instanceof SeracTable table) {
      ResolvedTable escaped =
          new ResolvedTable(
              resolved.catalog(),
              resolved.identifier(),
              new Escaped(table),
              resolved.outputAttributes());
      plans.add(new ShowCreateTableExec(show.output(), escaped));
    }
    return Plans.seq(plans);
  }

  private static SparkPlan describe(
      DescribeRelation describe, ResolvedTable resolved, SeracTable table) {
    List<InternalRow> rows =
        new ArrayList<>(List.of(Catalyst.describeExtended(describe, resolved).executeCollect()));
    // Spark ends with the scan's estimates, if there are any.
    if (rows.get(rows.size() - 1).getUTF8String(0).equals(STATISTICS)) {
      rows.remove(rows.size() - 1);
    }
    UTF8String statistics = UTF8String.fromString(statistics(table.open()));
    rows.add(new GenericInternalRow(new Object[] {STATISTICS, statistics, null}));
    return ScalaCalls.construct(
        LocalTableScanExec.class, describe.output(), Plans.seq(rows), Option.empty());
  }

  /** Tools read each part as a number and a word. */
  private static String statistics(OpenTable table) {
    ScanPlan plan = TableScan.of(table.table()).at(table.snapshot().orElse(null)).plan();
    long rows = plan.tasks().stream().mapToLong(FileTask::liveRecordCount).sum();
    return plan.sizeInBytes() + " bytes, " + rows + " rows, " + plan.tasks().size() + " files";
  }

  /** Spark escapes the quotes in comments and properties, but not their backslashes. */
  private record Escaped(SeracTable table) implements TableWithColumns {
    @Override
    public String name() {
      return table.name();
    }

    @Override
    public Column[] columns() {
      return Arrays.stream(table.columns())
          .map(
              c ->
                  Column.create(
                      c.name(),
                      c.dataType(),
                      c.nullable(),
                      c.comment() == null ? null : escape(c.comment()),
                      c.defaultValue(),
                      null))
          .toArray(Column[]::new);
    }

    @Override
    public Transform[] partitioning() {
      return table.partitioning();
    }

    @Override
    public Map<String, String> properties() {
      return Maps.transformValues(table.properties(), Escaped::escape);
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of();
    }

    private static String escape(String text) {
      return text.replace("\\", "\\\\");
    }
  }
}
