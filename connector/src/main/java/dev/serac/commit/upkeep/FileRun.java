package dev.serac.commit.upkeep;

import dev.serac.format.Partition;
import dev.serac.scan.FileTask;
import java.util.List;

/** Files of one partition that should be rewritten together. */
public record FileRun(int specId, Partition partition, List<FileTask> files) {
  static FileRun of(List<FileTask> files) {
    return new FileRun(
        files.get(0).file().specId(), files.get(0).file().partition(), List.copyOf(files));
  }

  public long bytes() {
    return files.stream().mapToLong(task -> task.file().fileSizeBytes()).sum();
  }
}
