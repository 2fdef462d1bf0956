package dev.serac.commit.snapshot;

import dev.serac.format.DataFile;
import dev.serac.format.DataFile.Content;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.DeleteIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the delete files that have nothing left to apply to once a change's data files are gone.
 */
final class DanglingDeletes {
  private DanglingDeletes() {}

  static void addTo(Removals removals, Head head, FileChanges files) {
    if (head.manifests().stream().allMatch(ManifestFile::isData)) {
      return;
    }
    Set<String> gone = removals.dataFiles().map(DataFile::location).collect(Collectors.toSet());
    if (gone.isEmpty()) {
      return;
    }
    List<ManifestEntry> wide = new ArrayList<>();
    List<ManifestEntry> dangling = new ArrayList<>();
    for (ManifestEntry delete :
        head.deletesIn(new Partitions(head.metadata(), removals.dataFiles()))) {
      Optional<String> target = DeleteIndex.referencedDataFile(delete.file());
      if (target.isEmpty()) {
        wide.add(delete);
      } else if (gone.contains(target.get())) {
        dangling.add(delete);
      }
    }
    if (!wide.isEmpty()) {
      dangling.addAll(olderThanAllData(wide, removals, head, files));
    }
    removals.addAll(dangling);
  }

  /** A delete file that names no one data file applies to those that are older than itself. */
  private static List<ManifestEntry> olderThanAllData(
      List<ManifestEntry> deletes, Removals removals, Head head, FileChanges files) {
    Partitions partitions =
        new Partitions(head.metadata(), deletes.stream().map(ManifestEntry::file));
    Map<Boolean, List<ManifestFile>> byIsRead =
        head.manifests().stream()
            .filter(ManifestFile::isData)
            .collect(Collectors.partitioningBy(m -> partitions.mightBeIn(m) || removals.touch(m)));
    Set<ManifestFile> toRead = Set.copyOf(byIsRead.getOrDefault(true, List.of()));
    Map<Partitions.Key, Long> oldest = new HashMap<>();
    head.liveEntries(toRead::contains, MetricsProjection.none(), entry -> !removals.contains(entry))
        .forEach(e -> oldest.merge(Partitions.Key.of(e.file()), e.dataSequenceNumber(), Math::min));
    long oldestAnywhere =
        Math.min(
            oldest.values().stream().min(Long::compare).orElse(Long.MAX_VALUE),
            byIsRead.getOrDefault(false, List.of()).stream()
                .mapToLong(ManifestFile::minSequenceNumber)
                .min()
                .orElse(Long.MAX_VALUE));
    // A rewrite's output is older than its snapshot, but only equality deletes can reach it.
    long output = files.dataSequenceNumber() == null ? Long.MAX_VALUE : files.dataSequenceNumber();
    return deletes.stream()
        .filter(
            delete -> {
              long data = oldest.getOrDefault(Partitions.Key.of(delete.file()), Long.MAX_VALUE);
              if (delete.file().content() == Content.POSITION_DELETES) {
                return delete.dataSequenceNumber() < data;
              }
              boolean isGlobal = head.isUnpartitioned(delete.file().specId());
              return delete.dataSequenceNumber()
                  <= Math.min(output, isGlobal ? oldestAnywhere : data);
            })
        .toList();
  }
}
