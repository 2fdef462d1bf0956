package dev.serac.commit.upkeep;

import dev.serac.format.DataFile;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.scan.FileTask;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Estimates how much of each file is deleted. A delete file that applies to several data files is
 * spread over them by their numbers of rows.
 */
final class DeletedShares {
  private final Map<DataFile.Key, Long> rowsCovered = new HashMap<>();

  DeletedShares(List<FileTask> tasks) {
    for (FileTask task : tasks) {
      deletesOf(task)
          .forEach(
              deletes -> rowsCovered.merge(deletes.key(), task.file().recordCount(), Long::sum));
    }
  }

  double of(FileTask task) {
    double share =
        deletesOf(task)
            .mapToDouble(
                deletes ->
                    (double) deletes.recordCount()
                        / Math.max(1, rowsCovered.getOrDefault(deletes.key(), 0L)))
            .sum();
    return Math.min(1, share);
  }

  /** A compacted file may count as older than position deletes that were written before it was. */
  private static Stream<DataFile> deletesOf(FileTask task) {
    return task.deletes().stream()
        .filter(
            entry ->
                entry.file().content() == DataFile.Content.EQUALITY_DELETES
                    || entry.fileSequenceNumber() >= task.data().fileSequenceNumber())
        .map(ManifestEntry::file);
  }
}
