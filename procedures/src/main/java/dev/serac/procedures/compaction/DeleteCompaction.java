package dev.serac.procedures.compaction;

import static dev.serac.procedures.compaction.CompactionOptions.MAX_COMMITS;
import static dev.serac.procedures.compaction.CompactionOptions.MAX_FILES;
import static dev.serac.procedures.compaction.CompactionOptions.PARTIAL_PROGRESS;

import com.google.common.collect.Lists;
import dev.serac.commit.RetryBudget;
import dev.serac.commit.snapshot.ConflictCheck;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.expression.Expression;
import dev.serac.expression.FileMatcher;
import dev.serac.format.DataFile;
import dev.serac.format.Partition;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.procedures.Call;
import dev.serac.scan.FileTask;
import dev.serac.scan.ManifestStore;
import dev.serac.scan.TableScan;
import dev.serac.scan.VectorFiles.Vector;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.SnapshotTarget;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * One run of a compaction of position delete files, which on format 3 become deletion vectors. If a
 * writer takes one of the files first, what is left is planned again.
 */
final class DeleteCompaction {
  record Totals(int rewrittenFiles, int addedFiles, long rewrittenBytes, long addedBytes) {}

  /** Delete files of one partition, and the live data files, each with only these deletes. */
  private record Work(List<ManifestEntry> deletes, List<FileTask> targets)
      implements Serializable {}

  private final Call call;
  private final CompactionOptions options;
  private final Expression filter;
  private final Set<String> written = new HashSet<>();
  private Totals totals = new Totals(0, 0, 0, 0);

  DeleteCompaction(Call call, CompactionOptions options, Expression filter) {
    this.call = call;
    this.options = options;
    this.filter = filter;
  }

  Totals run(OpenTable start) {
    RetryBudget budget = RetryBudget.of(start.metadata().properties());
    for (OpenTable table = start; ; table = table.refreshed()) {
      try {
        List<Work> all = plan(table);
        int commits = options.get(PARTIAL_PROGRESS) ? options.get(MAX_COMMITS) : 1;
        for (List<Work> batch :
            Lists.partition(all, Math.max(1, (all.size() + commits - 1) / commits))) {
          rewrite(table, batch);
        }
        return totals;
      } catch (SeracException failure) {
        if (failure.code() != ErrorCode.COMMIT_CONFLICT || !budget.pause()) {
          throw failure;
        }
      }
    }
  }

  private List<Work> plan(OpenTable table) {
    List<Work> work = new ArrayList<>();
    Map<DataFile.Key, Work> byDelete = new HashMap<>();
    for (List<ManifestEntry> deletes : groups(table)) {
      Work group = new Work(deletes, new ArrayList<>());
      deletes.forEach(entry -> byDelete.put(entry.file().key(), group));
      work.add(group);
    }
    if (work.isEmpty()) {
      return work;
    }
    // Not filtered: a delete file may also cover data files whose rows do not match.
    for (FileTask task :
        TableScan.of(table.table()).at(table.snapshot().orElse(null)).plan().tasks()) {
      IdentityHashMap<Work, List<ManifestEntry>> shares = new IdentityHashMap<>();
      for (ManifestEntry entry : task.deletes()) {
        Work group = byDelete.get(entry.file().key());
        if (group != null) {
          shares.computeIfAbsent(group, unused -> new ArrayList<>()).add(entry);
        }
      }
      shares.forEach(
          (group, deletes) -> group.targets().add(new FileTask(task.data(), deletes, false)));
    }
    return work;
  }

  private List<List<ManifestEntry>> groups(OpenTable table) {
    ManifestStore store = new ManifestStore(table.table());
    FileMatcher matcher = new FileMatcher(table.metadata(), filter);
    Map<Integer, List<FileTask>> bySpec =
        table.snapshot().stream()
            .flatMap(snapshot -> store.manifests(snapshot).stream())
            .filter(manifest -> !manifest.isData() && matcher.mightMatch(manifest))
            .flatMap(manifest -> store.streamEntries(manifest, MetricsProjection.none()))
            .filter(entry -> entry.isLive() && isPositionDeleteFile(entry.file()))
            .filter(
                entry ->
                    matcher.partitionMightMatch(entry.file())
                        && !written.contains(entry.file().location()))
            .map(entry -> new FileTask(entry, List.of(), false))
            .collect(
                Collectors.groupingBy(
                    task -> task.file().specId(), TreeMap::new, Collectors.toList()));
    List<List<ManifestEntry>> groups = new ArrayList<>();
    int room = options.get(MAX_FILES) - totals.rewrittenFiles();
    for (Map.Entry<Integer, List<FileTask>> ofSpec : bySpec.entrySet()) {
      List<FileGroup> chosen =
          new GroupPlanner(options, table.metadata().spec(ofSpec.getKey())).plan(ofSpec.getValue());
      boolean toVectors = table.metadata().formatVersion() >= 3;
      for (List<FileTask> files :
          toVectors
              ? wholePartitions(chosen, ofSpec.getValue())
              : Lists.transform(chosen, FileGroup::tasks)) {
        if (room > 0) {
          groups.add(
              files.stream().limit(toVectors ? files.size() : room).map(FileTask::data).toList());
          room -= files.size();
        }
      }
    }
    return groups;
  }

  /** A vector takes the place of all position deletes of its file, so it must be made from all. */
  private static List<List<FileTask>> wholePartitions(List<FileGroup> chosen, List<FileTask> all) {
    Map<Partition, List<FileTask>> byPartition =
        all.stream().collect(Collectors.groupingBy(task -> task.file().partition()));
    return chosen.stream()
        .map(group -> group.tasks().get(0).file().partition())
        .distinct()
        .map(byPartition::get)
        .toList();
  }

  private void rewrite(OpenTable table, List<Work> batch) {
    List<ManifestEntry> old = batch.stream().flatMap(work -> work.deletes().stream()).toList();
    Masker masker = Masker.of(table, options.sizes().writeLimitBytes());
    long oldBytes = old.stream().mapToLong(entry -> entry.file().fileSizeBytes()).sum();
    if (call.isDryRun()) {
      int perGroup = masker.sharesFiles() ? 1 : Integer.MAX_VALUE;
      count(
          old.size(),
          batch.stream().mapToInt(work -> Math.min(perGroup, work.targets().size())).sum(),
          oldBytes,
          0);
      return;
    }
    TaskReaders readers = TaskReaders.of(table, Schema.of(ReservedFields.POSITION));
    List<DataFile> added =
        call
            .step(
                "rewriting %d delete files of %s".formatted(old.size(), table),
                () -> FileJobs.map(table, batch, merging(readers, masker)))
            .stream()
            .flatMap(List::stream)
            .toList();
    call.commit(
        table,
        SnapshotChange.builder()
            .summary(SnapshotTarget.engineSummary())
            .readAt(table.snapshot().orElse(null))
            .check(ConflictCheck.noRollback())
            .remove(old)
            .add(added)
            .rewrite(old.stream().mapToLong(ManifestEntry::dataSequenceNumber).max().orElseThrow())
            .build());
    added.forEach(file -> written.add(file.location()));
    count(
        old.size(),
        added.size(),
        oldBytes,
        added.stream()
            .mapToLong(
                file -> Objects.requireNonNullElse(file.contentSizeBytes(), file.fileSizeBytes()))
            .sum());
  }

  private static FileJobs.Task<Work> merging(TaskReaders readers, Masker masker) {
    return (work, files) ->
        masker.write(
            work.targets().stream()
                .map(task -> new Vector(task.file(), readers.deletedPositions(task)))
                .toList(),
            files);
  }

  private void count(int rewrittenFiles, int addedFiles, long rewrittenBytes, long addedBytes) {
    totals =
        new Totals(
            totals.rewrittenFiles() + rewrittenFiles, totals.addedFiles() + addedFiles,
            totals.rewrittenBytes() + rewrittenBytes, totals.addedBytes() + addedBytes);
  }

  private static boolean isPositionDeleteFile(DataFile file) {
    return file.content() == DataFile.Content.POSITION_DELETES && !file.isDeletionVector();
  }
}
