package dev.serac.spark.changes;

import com.google.common.base.Suppliers;
import dev.serac.expression.Expression;
import dev.serac.expression.Matcher;
import dev.serac.format.Snapshot;
import dev.serac.format.properties.ValueType;
import dev.serac.scan.changes.ChangeRange;
import dev.serac.scan.changes.ChangeTask;
import dev.serac.scan.changes.ChangeTask.Commit;
import dev.serac.scan.changes.ChangeTask.Kind;
import dev.serac.scan.changes.CommitChanges;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Settings;
import dev.serac.spark.streaming.TableStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** The changes of a range of commits, or of all commits to come. */
final class ChangesScan implements Scan {
  private final OpenTable table;
  private final CaseInsensitiveStringMap options;
  private final StructType readSchema;
  private final ChangeColumns columns;
  private final Expression rowFilter;
  private final Expression commitFilter;
  private final Supplier<Batch> batch = Suppliers.memoize(this::planBatch);

  ChangesScan(
      OpenTable table,
      CaseInsensitiveStringMap options,
      StructType readSchema,
      Expression rowFilter,
      Expression commitFilter) {
    this.table = table;
    this.options = options;
    this.readSchema = readSchema;
    this.columns = ChangeColumns.of(table, readSchema);
    this.rowFilter = rowFilter;
    this.commitFilter = commitFilter;
  }

  @Override
  public StructType readSchema() {
    return readSchema;
  }

  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  @Override
  public Batch toBatch() {
    return batch.get();
  }

  @Override
  public MicroBatchStream toMicroBatchStream(String checkpointLocation) {
    return TableStream.ofChanges(
        table, options, (latest, tasks) -> new ChangesBatch(latest, options, columns, tasks));
  }

  @Override
  public String description() {
    Expression filter = rowFilter.and(commitFilter);
    return "%s.%s [Filters: %s]"
        .formatted(table, ChangesTable.NAME, filter == Expression.TRUE ? "none" : filter);
  }

  private Batch planBatch() {
    ChangeRange range =
        new ChangeRange(
            number("start-snapshot-id"),
            number("start-timestamp"),
            number("end-snapshot-id"),
            number("end-timestamp"));
    List<Snapshot> snapshots = range.snapshots(table.table(), table.snapshot());
    CommitChanges changes = new CommitChanges(table.table(), rowFilter);
    Matcher matcher = new Matcher(commitFilter);
    List<ChangeTask> tasks = new ArrayList<>();
    for (int ordinal = 0; ordinal < snapshots.size(); ordinal++) {
      Snapshot snapshot = snapshots.get(ordinal);
      Commit commit = new Commit(ordinal, snapshot.snapshotId());
      Set<Kind> wanted = EnumSet.allOf(Kind.class);
      wanted.removeIf(kind -> !matcher.matches(id -> ChangeColumns.value(id, kind, commit)));
      if (!wanted.isEmpty()) {
        changes.of(snapshot, ordinal).stream()
            .filter(task -> wanted.contains(task.kind()))
            .forEach(tasks::add);
      }
    }
    return new ChangesBatch(table, options, columns, tasks);
  }

  private @Nullable Long number(String option) {
    return new Settings(options).option(option, ValueType.LONG).orElse(null);
  }
}
