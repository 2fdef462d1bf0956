package dev.serac.commit.upkeep;

import dev.serac.catalog.Table;
import dev.serac.format.Operation;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.format.properties.TableProperties;
import dev.serac.scan.FileTask;
import dev.serac.scan.TableScan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The data files of a snapshot that are too small, too much deleted, or out of order. */
public final class FileSurvey {
  private static final int MIN_FILES_TO_MERGE = 5;
  private static final double SMALL_SHARE = 0.5;
  private static final double MAX_DELETED_SHARE = 0.3;

  /** Below this size, copying a file again costs less than keeping it apart. */
  private static final long TINY_BYTES = 1 << 20;

  private static final int MAX_FILES_IN_SHARE = 1000;

  private final TableMetadata table;
  private final long targetBytes;
  private final List<FileTask> tasks;
  private final DeletedShares deleted;
  private final List<FileRun> runs = new ArrayList<>();
  private final LongAdder storedRows = new LongAdder();
  private int misplacedFiles;

  public FileSurvey(Table base, @Nullable Snapshot snapshot) {
    table = base.metadata();
    targetBytes = TableProperties.TARGET_FILE_SIZE.in(Health.usableProperties(table));
    Optional<KeyRanges> key = KeyRanges.of(table);
    TableScan scan =
        TableScan.of(base).at(snapshot).keepMetrics(key.stream().map(KeyRanges::fieldId).toList());
    tasks = key.map(ranges -> suspects(scan, ranges)).orElseGet(() -> ailing(scan));
    deleted = new DeletedShares(tasks);
    tasks.stream()
        .sorted(Comparator.comparingLong(task -> task.data().dataSequenceNumber()))
        .collect(
            Collectors.groupingBy(
                task -> List.of(task.file().specId(), task.file().partition()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .forEach(
            files ->
                key.ifPresentOrElse(
                    ranges -> surveySorted(ranges.clusters(files, ranges::rangeOf)),
                    () -> surveyUnsorted(files)));
  }

  /** All that should be rewritten. */
  public List<FileRun> runs() {
    return runs;
  }

  /** The files that should be merged with others, being small or overlapping them. */
  int misplacedFiles() {
    return misplacedFiles;
  }

  boolean hasMuchDeletedFile() {
    return tasks.stream().anyMatch(this::isMuchDeleted);
  }

  /** Of all stored rows. */
  double deletedShare() {
    return tasks.stream().mapToDouble(task -> deleted.of(task) * task.file().recordCount()).sum()
        / Math.max(1, storedRows.sum());
  }

  /**
   * What a writer can afford after a commit: about one full file's worth. A file is merged only
   * with others that add up to its size, so that each row is copied only a few times in its life.
   */
  public List<FileRun> boundedShare() {
    List<FileRun> share = new ArrayList<>();
    long bytesLeft = Math.max(2 * targetBytes, 16 * TINY_BYTES);
    int filesLeft = MAX_FILES_IN_SHARE;
    for (FileRun run : runs) {
      List<FileTask> taken = new ArrayList<>();
      long bytes = 0;
      for (FileTask task :
          run.files().stream()
              .sorted(Comparator.comparingLong(t -> t.file().fileSizeBytes()))
              .toList()) {
        long size = task.file().fileSizeBytes();
        boolean pays =
            isMuchDeleted(task) || size <= TINY_BYTES || taken.size() < 2 || size <= bytes;
        if (pays && bytes + size <= bytesLeft && taken.size() < filesLeft) {
          taken.add(task);
          bytes += size;
        }
      }
      if (!isWorthMerging(taken)) {
        taken.removeIf(task -> !isMuchDeleted(task));
      }
      if (!taken.isEmpty()) {
        taken.sort(Comparator.comparingLong(task -> task.data().dataSequenceNumber()));
        share.add(FileRun.of(taken));
        bytesLeft -= FileRun.of(taken).bytes();
        filesLeft -= taken.size();
      }
    }
    return share;
  }

  private List<FileTask> ailing(TableScan scan) {
    return scan.planOnly(
            task -> {
              storedRows.add(task.file().recordCount());
              return ails(task);
            })
        .tasks();
  }

  /** Goes through the manifests twice, so that it never holds the entries of the sound files. */
  private List<FileTask> suspects(TableScan scan, KeyRanges key) {
    SuspectRanges ranges = new SuspectRanges(key);
    scan.planOnly(
        task -> {
          storedRows.add(task.file().recordCount());
          ranges.add(task, ails(task));
          return false;
        });
    Set<SuspectRanges.Place> places = ranges.places();
    return places.isEmpty()
        ? List.of()
        : scan.planOnly(task -> places.contains(ranges.placeOf(task))).tasks();
  }

  private void surveyUnsorted(List<FileTask> files) {
    List<FileTask> small = files.stream().filter(this::isSmall).toList();
    boolean merges = isWorthMerging(small);
    misplacedFiles += merges ? small.size() : 0;
    add(files.stream().filter(task -> isMuchDeleted(task) || (merges && isSmall(task))).toList());
  }

  /** Small files are merged only with their neighbours, or the result would overlap a large one. */
  private void surveySorted(List<List<FileTask>> clusters) {
    List<List<FileTask>> neighbours = new ArrayList<>();
    for (List<FileTask> cluster : clusters) {
      if (isTangled(cluster) || cluster.stream().allMatch(this::isSmall)) {
        neighbours.add(cluster);
      } else {
        surveyNeighbours(neighbours);
        neighbours.clear();
        addMuchDeleted(cluster);
      }
    }
    surveyNeighbours(neighbours);
  }

  private void surveyNeighbours(List<List<FileTask>> clusters) {
    List<FileTask> all = clusters.stream().flatMap(List::stream).toList();
    if (isWorthMerging(all)) {
      misplacedFiles += all.size();
      add(all);
      return;
    }
    for (List<FileTask> cluster : clusters) {
      if (isTangled(cluster)) {
        misplacedFiles += cluster.size();
        add(cluster);
      } else {
        addMuchDeleted(cluster);
      }
    }
  }

  /**
   * Truncated bounds can make the files of one sort seem to overlap, and sorting cannot cure it.
   */
  private boolean isTangled(List<FileTask> cluster) {
    long snapshotId = cluster.get(0).data().snapshotId();
    boolean fromOneSort =
        table.snapshot(snapshotId).filter(made -> made.operation() != Operation.REPLACE).isEmpty()
            && cluster.stream()
                .allMatch(
                    task ->
                        task.data().snapshotId() == snapshotId
                            && Objects.equals(
                                task.file().sortOrderId(), table.defaultSortOrderId()));
    return cluster.size() > 1 && !fromOneSort;
  }

  private boolean isWorthMerging(List<FileTask> files) {
    return files.stream().filter(this::isSmall).count() >= MIN_FILES_TO_MERGE;
  }

  private void addMuchDeleted(List<FileTask> files) {
    files.stream().filter(this::isMuchDeleted).forEach(task -> add(List.of(task)));
  }

  private void add(List<FileTask> files) {
    if (!files.isEmpty()) {
      runs.add(FileRun.of(files));
    }
  }

  private boolean ails(FileTask task) {
    return isSmall(task) || !task.deletes().isEmpty();
  }

  private boolean isSmall(FileTask task) {
    return task.file().fileSizeBytes() < targetBytes * SMALL_SHARE;
  }

  private boolean isMuchDeleted(FileTask task) {
    return deleted.of(task) >= MAX_DELETED_SHARE;
  }
}
