package dev.serac.scan;

import dev.serac.catalog.Table;
import dev.serac.expression.Expression;
import dev.serac.format.Operation;
import dev.serac.format.Snapshot;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Describes a scan, and plans it. It is immutable. A task has all the deletes of its file, whatever
 * the filter, so the whole file can be rewritten from it.
 */
public final class TableScan {
  private final Table table;
  private final List<Snapshot> snapshots;
  private final boolean appendsOnly;
  private final Expression filter;
  private final MetricsProjection metrics;

  private TableScan(
      Table table,
      List<Snapshot> snapshots,
      boolean appendsOnly,
      Expression filter,
      MetricsProjection metrics) {
    this.table = table;
    this.snapshots = snapshots;
    this.appendsOnly = appendsOnly;
    this.filter = filter;
    this.metrics = metrics;
  }

  /** All files of the current snapshot, without their metrics. */
  public static TableScan of(Table table) {
    List<Snapshot> current = table.metadata().currentSnapshot().stream().toList();
    return new TableScan(table, current, false, Expression.TRUE, MetricsProjection.none());
  }

  /** Null stands for a table that has no snapshot yet. */
  public TableScan at(@Nullable Snapshot snapshot) {
    return new TableScan(
        table, snapshot == null ? List.of() : List.of(snapshot), false, filter, metrics);
  }

  /**
   * The files that appends added, oldest first and without deletes. Other operations are passed
   * over. With no start, it begins at the oldest ancestor that has not expired.
   */
  public TableScan appendsBetween(@Nullable Long fromExclusive, long toInclusive) {
    List<Snapshot> appends = new ArrayList<>();
    for (Snapshot snapshot : between(table, fromExclusive, toInclusive)) {
      if (snapshot.operation() == null) {
        throw ScanErrors.unknownOperation(table.toString(), snapshot.snapshotId());
      }
      if (snapshot.operation() == Operation.APPEND) {
        appends.add(snapshot);
      }
    }
    return new TableScan(table, appends, true, filter, metrics);
  }

  /** The snapshots after one and up to a descendant of it, oldest first. */
  public static List<Snapshot> between(
      Table table, @Nullable Long fromExclusive, long toInclusive) {
    List<Snapshot> ancestry = table.metadata().ancestry(toInclusive);
    if (ancestry.isEmpty()) {
      throw ScanErrors.snapshotNotFound(table.toString(), toInclusive);
    }
    List<Snapshot> line = new ArrayList<>();
    Long next = toInclusive;
    for (int i = 0; i < ancestry.size() && !Objects.equals(next, fromExclusive); i++) {
      line.add(ancestry.get(i));
      next = ancestry.get(i).parentId();
    }
    if (fromExclusive != null && !fromExclusive.equals(next)) {
      throw ScanErrors.notAnAncestor(table.toString(), fromExclusive, toInclusive);
    }
    Collections.reverse(line);
    return line;
  }

  /** Adds to the filter that the scan already has. */
  public TableScan filter(Expression more) {
    return new TableScan(table, snapshots, appendsOnly, filter.and(more), metrics);
  }

  public TableScan keepMetrics(MetricsProjection kept) {
    return new TableScan(table, snapshots, appendsOnly, filter, kept);
  }

  public TableScan keepMetrics(Collection<Integer> fieldIds) {
    return keepMetrics(MetricsProjection.of(fieldIds));
  }

  public ScanPlan plan() {
    return planOnly(task -> true);
  }

  /**
   * Drops the other tasks manifest by manifest, so they are never all in memory. Several threads
   * may call the predicate.
   */
  public ScanPlan planOnly(Predicate<FileTask> kept) {
    ManifestStore store = new ManifestStore(table);
    Planner planner = new Planner(table, store, filter, metrics, kept);
    if (!appendsOnly) {
      return planner.planLive(snapshots.isEmpty() ? List.of() : store.manifests(snapshots.get(0)));
    }
    List<List<ManifestFile>> written =
        ParallelReads.map(
            snapshots,
            Math.min(snapshots.size(), ParallelReads.MAX_THREADS),
            snapshot ->
                store.manifests(snapshot).stream()
                    .filter(m -> m.isData() && m.addedSnapshotId() == snapshot.snapshotId())
                    .filter(m -> m.knownCounts().addedFiles() > 0)
                    .toList());
    return planner.planAdded(written.stream().flatMap(List::stream).toList());
  }
}
