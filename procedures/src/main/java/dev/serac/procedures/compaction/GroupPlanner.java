package dev.serac.procedures.compaction;

import static dev.serac.procedures.compaction.CompactionOptions.DELETE_FILE_THRESHOLD;
import static dev.serac.procedures.compaction.CompactionOptions.JOB_ORDER;
import static dev.serac.procedures.compaction.CompactionOptions.MAX_FILES;
import static dev.serac.procedures.compaction.CompactionOptions.MAX_GROUP_BYTES;
import static dev.serac.procedures.compaction.CompactionOptions.MAX_GROUP_FILES;
import static dev.serac.procedures.compaction.CompactionOptions.MIN_INPUT_FILES;
import static dev.serac.procedures.compaction.CompactionOptions.REWRITE_ALL;

import dev.serac.format.DataFile;
import dev.serac.format.Partition;
import dev.serac.format.PartitionSpec;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.scan.DeleteIndex;
import dev.serac.scan.FileTask;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses the files that are worth rewriting, and groups them by partition and size. */
public record GroupPlanner(CompactionOptions options, PartitionSpec outputSpec) {
  public List<FileGroup> plan(List<FileTask> tasks) {
    boolean all = options.get(REWRITE_ALL);
    Map<Optional<Partition>, List<FileTask>> byPartition =
        tasks.stream()
            .filter(this::isCandidate)
            .sorted(Comparator.comparingLong(task -> task.data().dataSequenceNumber()))
            .collect(
                Collectors.groupingBy(
                    task -> outputPartition(task.file()), LinkedHashMap::new, Collectors.toList()));
    List<FileGroup> groups = new ArrayList<>();
    byPartition.forEach((partition, files) -> groups.addAll(pack(partition.orElse(null), files)));
    groups.removeIf(group -> !all && !isWorthwhile(group));
    groups.sort(jobOrder());
    return limited(groups);
  }

  /** Whether a file is rewritten if enough others of its partition are. */
  boolean isCandidate(FileTask task) {
    return options.get(REWRITE_ALL)
        || options.sizes().isOutOfRange(task.file().fileSizeBytes())
        || isMuchDeleted(task);
  }

  private Optional<Partition> outputPartition(DataFile file) {
    if (outputSpec.isUnpartitioned()) {
      return Optional.of(Partition.of(new Object[outputSpec.fields().size()]));
    }
    return file.specId() == outputSpec.specId() ? Optional.of(file.partition()) : Optional.empty();
  }

  private boolean isMuchDeleted(FileTask task) {
    // Of a delete file that covers several data files, nothing says how much falls on this one.
    long deleted =
        task.deletes().stream()
            .map(ManifestEntry::file)
            .filter(deletes -> DeleteIndex.referencedDataFile(deletes).isPresent())
            .mapToLong(DataFile::recordCount)
            .sum();
    return task.deletes().size() >= options.get(DELETE_FILE_THRESHOLD)
        || (deleted > 0 && (double) deleted / task.file().recordCount() >= options.deleteRatio());
  }

  private List<FileGroup> pack(@Nullable Partition partition, List<FileTask> tasks) {
    long maxBytes = options.get(MAX_GROUP_BYTES);
    long maxFiles = options.get(MAX_GROUP_FILES);
    List<FileGroup> groups = new ArrayList<>();
    int start = 0;
    long bytes = 0;
    for (int i = 0; i < tasks.size(); i++) {
      long size = tasks.get(i).file().fileSizeBytes();
      if (i > start && (bytes + size > maxBytes || i - start >= maxFiles)) {
        groups.add(new FileGroup(partition, tasks.subList(start, i)));
        start = i;
        bytes = 0;
      }
      bytes += size;
    }
    groups.add(new FileGroup(partition, tasks.subList(start, tasks.size())));
    return groups;
  }

  private boolean isWorthwhile(FileGroup group) {
    int files = group.tasks().size();
    boolean merges =
        files > 1
            && (files >= options.get(MIN_INPUT_FILES)
                || group.bytes() > options.sizes().targetBytes());
    return merges
        || group.bytes() > options.sizes().maxBytes()
        || group.tasks().stream().anyMatch(this::isMuchDeleted);
  }

  private Comparator<FileGroup> jobOrder() {
    Comparator<FileGroup> byBytes = Comparator.comparingLong(FileGroup::bytes);
    Comparator<FileGroup> byFiles = Comparator.comparingInt(group -> group.tasks().size());
    return switch (options.get(JOB_ORDER)) {
      case NONE -> Comparator.comparingInt(unused -> 0);
      case BYTES_ASC -> byBytes;
      case BYTES_DESC -> byBytes.reversed();
      case FILES_ASC -> byFiles;
      case FILES_DESC -> byFiles.reversed();
    };
  }

  private List<FileGroup> limited(List<FileGroup> groups) {
    List<FileGroup> taken = new ArrayList<>();
    int room = options.get(MAX_FILES);
    for (int i = 0; i < groups.size() && room > 0; i++) {
      FileGroup group = groups.get(i);
      int files = Math.min(room, group.tasks().size());
      taken.add(new FileGroup(group.partition(), group.tasks().subList(0, files)));
      room -= files;
    }
    return taken;
  }
}
