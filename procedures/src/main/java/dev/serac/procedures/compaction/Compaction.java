package dev.serac.procedures.compaction;

import static dev.serac.procedures.compaction.CompactionOptions.MAX_COMMITS;
import static dev.serac.procedures.compaction.CompactionOptions.MAX_FAILED_COMMITS;
import static dev.serac.procedures.compaction.CompactionOptions.PARTIAL_PROGRESS;
import static dev.serac.procedures.compaction.CompactionOptions.REMOVE_DANGLING_DELETES;
import static dev.serac.procedures.compaction.CompactionOptions.USE_STARTING_SEQUENCE_NUMBER;

import com.google.common.collect.Lists;
import dev.serac.commit.RetryBudget;
import dev.serac.commit.RightOfWay;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.expression.Expression;
import dev.serac.format.DataFile;
import dev.serac.format.Snapshot;
import dev.serac.procedures.Call;
import dev.serac.scan.DeleteIndex;
import dev.serac.scan.FileTask;
import dev.serac.scan.TableScan;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Version;
import dev.serac.spark.write.SnapshotTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run of a compaction: plan, rewrite, commit.
 *
 * <p>Where a writer got in between, the rest is committed all the same. New position deletes are
 * carried over to the output; after any other change, only those files are planned and done again.
 */
public final class Compaction {
  private static final Logger LOG = LoggerFactory.getLogger(Compaction.class);

  public record Totals(
      int rewrittenFiles,
      int addedFiles,
      long rewrittenBytes,
      int failedFiles,
      int removedDeleteFiles) {}

  private final Call call;
  private final CompactionOptions options;
  private final RowOrder order;
  private int rewrittenFiles;
  private int addedFiles;
  private long rewrittenBytes;
  private int failedFiles;
  private int removedDeleteFiles;
  private int failedCommits;

  public Compaction(Call call, CompactionOptions options, RowOrder order) {
    this.call = call;
    this.options = options;
    this.order = order;
  }

  /** Compacts the files of the table's branch that might match. A dry run only counts them. */
  public Totals run(OpenTable table, Expression filter) {
    GroupPlanner planner = planner(table);
    return run(table, filter, planner.plan(scan(table, filter, planner::isCandidate)));
  }

  /** For groups that the caller has chosen among the files that might match. */
  public Totals run(OpenTable table, Expression filter, List<FileGroup> groups) {
    if (call.isDryRun()) {
      estimate(groups);
    } else if (!groups.isEmpty()) {
      SparkTypes.requireUsable(table.schema());
      int commits = options.get(PARTIAL_PROGRESS) ? options.get(MAX_COMMITS) : 1;
      for (List<FileGroup> batch : Lists.partition(groups, 1 + (groups.size() - 1) / commits)) {
        compact(table, filter, batch);
      }
    }
    if (options.get(REMOVE_DANGLING_DELETES)) {
      DropDanglingDeletes change = new DropDanglingDeletes(branch(table));
      removedDeleteFiles +=
          change.in(call.isDryRun() ? table.table() : call.commit(table, change).before()).size();
    }
    return new Totals(rewrittenFiles, addedFiles, rewrittenBytes, failedFiles, removedDeleteFiles);
  }

  private void compact(OpenTable start, Expression filter, List<FileGroup> batch) {
    OpenTable table = start;
    List<FileGroup> groups = batch;
    RetryBudget budget = null;
    while (!groups.isEmpty()) {
      List<Rewrite> rewrites = rewrite(table, groups);
      // The budget is for lost races, so it starts only once the work has been done.
      budget = budget == null ? RetryBudget.of(table.metadata().properties()) : budget;
      List<FileTask> redo;
      try {
        redo = land(table, filter, rewrites, budget);
      } catch (SeracException failure) {
        tolerate(failure);
        return;
      }
      if (redo.isEmpty()) {
        return;
      }
      table = table.refreshed();
      Map<String, FileTask> live = stillLive(table, filter, redo.stream());
      groups =
          planner(table)
              .plan(
                  redo.stream()
                      .map(task -> live.get(task.file().location()))
                      .filter(Objects::nonNull)
                      .toList());
    }
  }

  private List<Rewrite> rewrite(OpenTable table, List<FileGroup> groups) {
    Rewriter.Outcome outcome = Rewriter.rewrite(call, table, options, order, groups);
    if (!outcome.failures().isEmpty() && !options.get(PARTIAL_PROGRESS)) {
      discard(table, outcome.rewrites().stream().flatMap(rewrite -> rewrite.newFiles().stream()));
      throw ExceptionUtils.asRuntimeException(outcome.failures().get(0));
    }
    outcome
        .failures()
        .forEach(failure -> LOG.warn("A group of {} was not rewritten", table, failure));
    failedFiles += outcome.failedFiles();
    return outcome.rewrites();
  }

  /** Commits what it can, and returns the files that must be rewritten again. */
  private List<FileTask> land(
      OpenTable table, Expression filter, List<Rewrite> rewrites, RetryBudget budget) {
    List<FileTask> redo = new ArrayList<>();
    List<Rewrite> pending = rewrites;
    try {
      while (!pending.isEmpty()) {
        RightOfWay.giveWay(table.table());
        RewriteCommit commit = new RewriteCommit(pending, () -> emptyChange(table));
        OpenTable latest = table.with(call.commit(table, commit).after());
        count(commit);
        pending = commit.stale();
        if (!pending.isEmpty()) {
          if (!budget.pause()) {
            throw CompactionErrors.keptLosing(latest);
          }
          pending = carryDeletes(latest.refreshed(), filter, pending, redo);
        }
      }
      return redo;
    } catch (Exception failure) {
      if (!isOfUnknownOutcome(failure)) {
        discard(table, pending.stream().flatMap(rewrite -> rewrite.newFiles().stream()));
      }
      failedFiles +=
          redo.size() + pending.stream().mapToInt(rewrite -> rewrite.inputs().size()).sum();
      throw failure;
    }
  }

  /** Returns the rewrites that were saved, and adds the inputs of the others to {@code redo}. */
  private List<Rewrite> carryDeletes(
      OpenTable latest, Expression filter, List<Rewrite> stale, List<FileTask> redo) {
    Map<String, FileTask> live =
        stillLive(latest, filter, stale.stream().flatMap(rewrite -> rewrite.inputs().stream()));
    List<Rewrite> savable = new ArrayList<>();
    List<DataFile> useless = new ArrayList<>();
    for (Rewrite rewrite : stale) {
      Optional<Rewrite> refreshed = DeleteCarrier.refreshed(rewrite, live);
      refreshed.ifPresentOrElse(savable::add, () -> redo.addAll(rewrite.inputs()));
      useless.addAll(refreshed.isPresent() ? rewrite.carried() : rewrite.newFiles());
    }
    discard(latest, useless.stream());
    DeleteCarrier carrier = DeleteCarrier.of(latest);
    List<List<DataFile>> carried =
        call.step(
            "carrying new deletes over in " + latest, () -> FileJobs.map(latest, savable, carrier));
    List<Rewrite> saved = new ArrayList<>();
    for (int i = 0; i < savable.size(); i++) {
      saved.add(savable.get(i).carrying(carried.get(i)));
    }
    return saved;
  }

  private SnapshotChange.Builder emptyChange(OpenTable table) {
    Snapshot start = table.snapshot().orElseThrow();
    SnapshotChange.Builder change =
        SnapshotChange.builder().branch(branch(table)).summary(SnapshotTarget.engineSummary());
    return options.get(USE_STARTING_SEQUENCE_NUMBER)
        ? change.rewrite(start.sequenceNumber())
        : change.rewrite();
  }

  private void tolerate(SeracException failure) {
    int limit = options.get(MAX_FAILED_COMMITS).orElse(options.get(MAX_COMMITS));
    if (!options.get(PARTIAL_PROGRESS) || isOfUnknownOutcome(failure)) {
      throw failure;
    }
    if (++failedCommits > limit) {
      throw CompactionErrors.tooManyFailedCommits(limit, failure);
    }
    LOG.warn("A commit of the compaction failed", failure);
  }

  private void count(RewriteCommit commit) {
    for (Rewrite rewrite : commit.included()) {
      rewrittenFiles += rewrite.inputs().size();
      rewrittenBytes += FileGroup.bytesOf(rewrite.inputs());
      addedFiles += rewrite.outputs().size();
    }
    removedDeleteFiles += commit.removedDeleteFiles();
  }

  private void estimate(List<FileGroup> groups) {
    for (FileGroup group : groups) {
      rewrittenFiles += group.tasks().size();
      rewrittenBytes += group.bytes();
      addedFiles += options.sizes().fileCount(group.bytes());
      removedDeleteFiles +=
          (int)
              group.tasks().stream()
                  .flatMap(task -> task.deletes().stream())
                  .filter(entry -> DeleteIndex.referencedDataFile(entry.file()).isPresent())
                  .count();
    }
  }

  private GroupPlanner planner(OpenTable table) {
    return new GroupPlanner(options, table.metadata().spec(options.specId()));
  }

  private static List<FileTask> scan(OpenTable table, Expression filter, Predicate<FileTask> kept) {
    return TableScan.of(table.table())
        .at(table.snapshot().orElse(null))
        .filter(filter)
        .planOnly(kept)
        .tasks();
  }

  /** Those of these files that the table still has, by location and with their deletes of now. */
  private static Map<String, FileTask> stillLive(
      OpenTable table, Expression filter, Stream<FileTask> files) {
    Set<String> sought = files.map(task -> task.file().location()).collect(Collectors.toSet());
    return scan(table, filter, task -> sought.contains(task.file().location())).stream()
        .collect(
            Collectors.toMap(task -> task.file().location(), task -> task, (one, same) -> one));
  }

  private static String branch(OpenTable table) {
    return ((Version.Branch) table.version()).name();
  }

  private static boolean isOfUnknownOutcome(Exception failure) {
    return failure instanceof SeracException known
        && known.code() == ErrorCode.COMMIT_OUTCOME_UNKNOWN;
  }

  private static void discard(OpenTable table, Stream<DataFile> files) {
    table.storage().delete(files.map(DataFile::location).distinct().toList());
  }
}
