package dev.serac.scan;

import java.util.List;

/** The data files that might hold matching rows, in the order of their manifests. */
public record ScanPlan(List<FileTask> tasks, ScanCounts counts) {
  public ScanPlan {
    tasks = List.copyOf(tasks);
  }

  /** Deleted rows included. */
  public long recordCount() {
    return tasks.stream().mapToLong(task -> task.file().recordCount()).sum();
  }

  public long sizeInBytes() {
    return tasks.stream().mapToLong(task -> task.file().fileSizeBytes()).sum();
  }

  public boolean hasDeletes() {
    return tasks.stream().anyMatch(task -> !task.deletes().isEmpty());
  }
}
