package dev.serac.scan;

import dev.serac.catalog.Table;
import dev.serac.expression.Expression;
import dev.serac.expression.FileMatcher;
import dev.serac.format.DataFile;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.ManifestSearch.Match;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** Turns manifests into the tasks of one scan, and counts what it passed over. */
final class Planner {
  private record Found(
      ManifestFile manifest, long[] seenPartitions, List<FileTask> tasks, long[] readPartitions) {}

  private final Table table;
  private final ManifestStore store;
  private final FileMatcher matcher;
  private final MetricsProjection metrics;
  private final Predicate<FileTask> kept;

  Planner(
      Table table,
      ManifestStore store,
      Expression filter,
      MetricsProjection metrics,
      Predicate<FileTask> kept) {
    this.table = table;
    this.store = store;
    this.matcher = new FileMatcher(table.metadata(), filter);
    this.metrics = metrics;
    this.kept = kept;
  }

  /** Plans the live files of one snapshot's manifests. */
  ScanPlan planLive(List<ManifestFile> manifests) {
    List<ManifestFile> data =
        manifests.stream().filter(m -> m.isData() && m.mayHaveLiveFiles()).toList();
    long dataFiles = liveFiles(data);
    long deleteFiles = liveFiles(manifests) - dataFiles;
    return plan(
        data,
        DeleteIndex.load(table, manifests, matcher),
        // Deletes are loaded by partition. Metrics that contradict a file's partition must not
        // bring the file in without them.
        (manifest, entry) -> deleteFiles == 0 || matcher.partitionMightMatch(entry.file()),
        dataFiles,
        deleteFiles);
  }

  /** Plans the files that each manifest's own snapshot added. */
  ScanPlan planAdded(List<ManifestFile> data) {
    return plan(
        data,
        DeleteIndex.of(table.metadata(), List.of()),
        (manifest, entry) ->
            entry.status() == ManifestEntry.Status.ADDED
                && entry.snapshotId() == manifest.addedSnapshotId(),
        data.stream().mapToLong(manifest -> manifest.knownCounts().addedFiles()).sum(),
        0);
  }

  private ScanPlan plan(
      List<ManifestFile> data,
      DeleteIndex deletes,
      BiPredicate<ManifestFile, ManifestEntry> wanted,
      long totalDataFiles,
      long totalDeleteFiles) {
    List<ManifestFile> opened = data.stream().filter(matcher::mightMatch).toList();
    List<FileTask> tasks = new ArrayList<>();
    Set<DataFile.Key> deleteFiles = new HashSet<>();
    PartitionTally seen = new PartitionTally();
    PartitionTally read = new PartitionTally();
    for (Found found : store.inParallel(opened, manifest -> search(manifest, deletes, wanted))) {
      for (FileTask task : found.tasks()) {
        task.deletes().forEach(delete -> deleteFiles.add(delete.file().key()));
        tasks.add(task);
      }
      seen.add(found.manifest(), found.seenPartitions());
      read.add(found.manifest(), found.readPartitions());
    }
    return new ScanPlan(
        tasks,
        new ScanCounts(
            tasks.size(),
            totalDataFiles,
            deleteFiles.size(),
            totalDeleteFiles,
            opened.size(),
            data.size(),
            read.count(),
            seen.countOfWholeManifests()));
  }

  private Found search(
      ManifestFile manifest, DeleteIndex deletes, BiPredicate<ManifestFile, ManifestEntry> wanted) {
    ManifestSearch search = new ManifestSearch(store, manifest, matcher);
    List<FileTask> tasks = new ArrayList<>();
    LongStream.Builder partitions = LongStream.builder();
    for (Match match : search.matches(metrics.plus(deletes.dataMetrics()))) {
      if (wanted.test(manifest, match.entry())) {
        FileTask task =
            new FileTask(match.entry(), deletes.deletesFor(match.entry()), match.allRowsMatch());
        if (kept.test(task)) {
          tasks.add(task);
          partitions.add(match.partitionHash());
        }
      }
    }
    return new Found(
        manifest, search.outline().distinctPartitions(), tasks, partitions.build().toArray());
  }

  private static long liveFiles(List<ManifestFile> manifests) {
    return manifests.stream().mapToLong(manifest -> manifest.knownCounts().liveFiles()).sum();
  }
}
