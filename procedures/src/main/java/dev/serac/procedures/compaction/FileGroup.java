package dev.serac.procedures.compaction;

import dev.serac.format.Partition;
import dev.serac.scan.FileTask;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Files that are rewritten together, oldest first.
 *
 * @param partition the one that all their rows go to; null if they are of another spec than the
 *     output, and must be partitioned anew
 */
public record FileGroup(@Nullable Partition partition, List<FileTask> tasks) {
  public FileGroup {
    tasks = List.copyOf(tasks);
  }

  long bytes() {
    return bytesOf(tasks);
  }

  static long bytesOf(List<FileTask> tasks) {
    return tasks.stream().mapToLong(task -> task.file().fileSizeBytes()).sum();
  }

  /** At most {@code count} runs of neighbouring files, of about equal size. */
  List<List<FileTask>> split(int count) {
    double share = Math.max(1, (double) bytes() / count);
    List<List<FileTask>> runs = new ArrayList<>();
    long before = 0;
    long lastRun = -1;
    for (FileTask task : tasks) {
      long bytes = task.file().fileSizeBytes();
      long run = Math.min(count - 1, (long) ((before + bytes / 2.0) / share));
      if (run != lastRun) {
        runs.add(new ArrayList<>());
        lastRun = run;
      }
      runs.get(runs.size() - 1).add(task);
      before += bytes;
    }
    return runs;
  }
}
