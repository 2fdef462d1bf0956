package dev.serac.spark.read;

import dev.serac.expression.Expression;
import dev.serac.expression.FileMatcher;
import dev.serac.format.Snapshot;
import dev.serac.scan.FileTask;
import dev.serac.scan.ScanCounts;
import dev.serac.scan.ScanPlan;
import dev.serac.scan.TableScan;
import dev.serac.spark.session.OpenTable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which data files a scan reads. It plans at most once, and equal choices read the same files. */
final class FileChoice {
  private final OpenTable table;
  private final Map<String, String> options;
  private final @Nullable List<FileTask> given;
  private final Expression filter;
  private @Nullable ScanPlan plan;

  private FileChoice(
      OpenTable table,
      Map<String, String> options,
      @Nullable List<FileTask> given,
      Expression filter) {
    this.table = table;
    this.options = options;
    this.given = given;
    this.filter = filter;
  }

  /**
   * The files of the table's version, or only those appended in the range that the options give. A
   * stream reads the same options in its own way, so they are not looked at until a batch needs
   * them.
   */
  static FileChoice of(OpenTable table, Map<String, String> options) {
    return new FileChoice(table, options, null, Expression.TRUE);
  }

  FileChoice ofTasks(List<FileTask> tasks) {
    return new FileChoice(table, Map.of(), List.copyOf(tasks), filter);
  }

  FileChoice where(Expression more) {
    return more == Expression.TRUE ? this : new FileChoice(table, options, given, filter.and(more));
  }

  OpenTable table() {
    return table;
  }

  Expression filter() {
    return filter;
  }

  synchronized ScanPlan plan() {
    if (plan == null) {
      plan = planWithMetrics(Set.of());
    }
    return plan;
  }

  ScanPlan planWithMetrics(Collection<Integer> fieldIds) {
    if (given != null) {
      FileMatcher matcher = new FileMatcher(table.metadata(), filter);
      List<FileTask> tasks =
          given.stream().filter(task -> matcher.mightMatch(task.file())).toList();
      return new ScanPlan(tasks, counts(tasks, given));
    }
    TableScan scan =
        TableScan.of(table.table())
            .at(table.snapshot().orElse(null))
            .filter(filter)
            .keepMetrics(fieldIds);
    return AppendRange.of(table, options)
        .map(ids -> scan.appendsBetween(ids.fromExclusive(), ids.toInclusive()))
        .orElse(scan)
        .plan();
  }

  private static ScanCounts counts(List<FileTask> chosen, List<FileTask> all) {
    return new ScanCounts(
        chosen.size(),
        all.size(),
        deleteFiles(chosen),
        deleteFiles(all),
        0,
        0,
        partitions(chosen),
        partitions(all));
  }

  private static long deleteFiles(List<FileTask> tasks) {
    return tasks.stream()
        .flatMap(task -> task.deletes().stream())
        .map(entry -> entry.file().key())
        .distinct()
        .count();
  }

  private static long partitions(List<FileTask> tasks) {
    return tasks.stream()
        .map(task -> List.of(task.file().specId(), task.file().partition()))
        .distinct()
        .count();
  }

  String describeVersion() {
    AppendRange ids = AppendRange.of(table, options).orElse(null);
    if (ids != null) {
      return "Appends: after " + ids.fromExclusive() + " up to " + ids.toInclusive();
    }
    return "Snapshot: " + table.snapshot().map(s -> String.valueOf(s.snapshotId())).orElse("none");
  }

  private @Nullable Long snapshotId() {
    return table.snapshot().map(Snapshot::snapshotId).orElse(null);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileChoice that
        && table.name().equals(that.table.name())
        && Objects.equals(table.metadata().tableUuid(), that.table.metadata().tableUuid())
        && Objects.equals(snapshotId(), that.snapshotId())
        && options.equals(that.options)
        && Objects.equals(given, that.given)
        && filter.equals(that.filter);
  }

  /** Leaves out the filter and the tasks, which may be huge: Spark hashes plans often. */
  @Override
  public int hashCode() {
    return Objects.hash(table.name(), snapshotId());
  }
}
