package dev.serac.commit.snapshot;

import static dev.serac.format.properties.TableProperties.SUMMARY_PARTITION_LIMIT;

import com.google.common.base.Joiner;
import com.google.common.primitives.Longs;
import dev.serac.commit.snapshot.FileCounts.Measure;
import dev.serac.format.DataFile;
import dev.serac.format.PartitionPaths;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Snapshot;
import dev.serac.format.manifest.ManifestFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A new snapshot's summary: the writer's own entries, which cannot override the counts. */
final class SnapshotSummary {
  private final Head head;
  private final Map<String, String> summary;

  SnapshotSummary(Head head, Map<String, String> ownEntries) {
    this.head = head;
    this.summary = new LinkedHashMap<>(ownEntries);
    summary.remove("operation");
  }

  Map<String, String> of(
      FileChanges files,
      List<DataFile> added,
      List<DataFile> removed,
      List<ManifestFile> manifests,
      long snapshotId) {
    if (files.replacesPartitions()) {
      summary.put("replace-partitions", "true");
    }
    FileCounts counts = new FileCounts();
    added.forEach(counts::add);
    removed.forEach(counts::remove);
    summary.putAll(counts.entries());
    long duplicates = removed.size() - removed.stream().map(DataFile::key).distinct().count();
    if (duplicates > 0) {
      put("deleted-duplicate-files", duplicates);
    }
    describePartitions(added, removed);

    long created = manifests.stream().filter(m -> m.addedSnapshotId() == snapshotId).count();
    long kept = manifests.size() - created;
    put("manifests-created", created);
    put("manifests-kept", kept);
    put("manifests-replaced", head.manifests().size() - kept);

    List<ManifestFile> data = manifests.stream().filter(ManifestFile::isData).toList();
    long allFiles = manifests.stream().mapToLong(m -> m.knownCounts().liveFiles()).sum();
    long dataFiles = data.stream().mapToLong(m -> m.knownCounts().liveFiles()).sum();
    put(Measure.RECORDS.totalKey(), data.stream().mapToLong(m -> m.knownCounts().liveRows()).sum());
    put(Measure.DATA_FILES.totalKey(), dataFiles);
    put(Measure.DELETE_FILES.totalKey(), allFiles - dataFiles);
    carryTotal(Measure.BYTES, counts, allFiles);
    carryTotal(Measure.POSITION_DELETES, counts, allFiles - dataFiles);
    carryTotal(Measure.EQUALITY_DELETES, counts, allFiles - dataFiles);
    return summary;
  }

  private void describePartitions(List<DataFile> added, List<DataFile> removed) {
    Set<Partitions.Key> changed =
        Stream.concat(added.stream(), removed.stream())
            .map(Partitions.Key::of)
            .collect(Collectors.toSet());
    put("changed-partition-count", changed.size());
    if (changed.isEmpty()
        || changed.size() > SUMMARY_PARTITION_LIMIT.in(head.metadata().properties())) {
      return;
    }
    summary.put("partition-summaries-included", "true");
    Map<String, FileCounts> byPath = new LinkedHashMap<>();
    added.forEach(file -> byPath.computeIfAbsent(path(file), path -> new FileCounts()).add(file));
    removed.forEach(
        file -> byPath.computeIfAbsent(path(file), path -> new FileCounts()).remove(file));
    byPath.remove("");
    byPath.forEach(
        (path, counts) ->
            summary.put(
                "partitions." + path,
                Joiner.on(',').withKeyValueSeparator('=').join(counts.entries())));
  }

  private String path(DataFile file) {
    PartitionSpec spec = head.metadata().spec(file.specId());
    return PartitionPaths.of(head.metadata().partitionType(spec), spec, file.partition());
  }

  /** A total that the manifest list cannot give. It is left out if the parent does not have it. */
  private void carryTotal(Measure measure, FileCounts counts, long liveFiles) {
    Snapshot parent = head.snapshot();
    Long before =
        Longs.tryParse(
            parent == null ? "0" : parent.summary().getOrDefault(measure.totalKey(), ""));
    if (liveFiles == 0) {
      put(measure.totalKey(), 0);
    } else if (before != null && before + counts.net(measure) >= 0) {
      put(measure.totalKey(), before + counts.net(measure));
    } else {
      summary.remove(measure.totalKey());
    }
  }

  private void put(String key, long value) {
    summary.put(key, Long.toString(value));
  }
}
