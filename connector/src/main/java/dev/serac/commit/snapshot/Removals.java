package dev.serac.commit.snapshot;

import com.google.common.collect.Streams;
import dev.serac.commit.CommitErrors;
import dev.serac.error.SeracException;
import dev.serac.expression.Expression;
import dev.serac.expression.FileMatcher;
import dev.serac.format.DataFile;
import dev.serac.format.Snapshot;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.FileTask;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The live entries of the head that a new snapshot removes, by the manifests that hold them. */
final class Removals {
  private final Head head;
  private final Map<String, Map<DataFile.Key, ManifestEntry>> byManifest = new HashMap<>();

  private Removals(Head head) {
    this.head = head;
  }

  /** Finds the files that a change removes. Fails if one that it needs is no longer live. */
  static Removals askedBy(FileChanges files, Head head) {
    Removals removals = new Removals(head);
    List<ManifestEntry> needed = new ArrayList<>();
    files.replaced().forEach(task -> needed.add(task.data()));
    // A writer that folded old deletes into its own loses nothing if another did so first.
    files.removed().stream()
        .filter(e -> e.file().isData() || files.isRewrite())
        .forEach(needed::add);
    removals.requireLive(files.masked().stream().map(FileTask::data).toList());
    removals.addAll(removals.requireLive(needed));
    if (!files.isRewrite()) {
      removals.addIfLive(files.removed().stream().filter(e -> !e.file().isData()).toList());
    }
    if (files.removeMatching() != null) {
      removals.addMatching(files.removeMatching(), files);
    }
    if (files.replacesPartitions()) {
      Partitions partitions = new Partitions(head.metadata(), files.added().stream());
      boolean all = partitions.spanTable();
      removals.addAll(
          head.liveEntries(
              manifest -> manifest.isData() && (all || partitions.mightBeIn(manifest)),
              MetricsProjection.none(),
              entry -> all || partitions.contains(entry.file())));
    }
    return removals;
  }

  /** Entries that were read from the head. */
  void addAll(Collection<ManifestEntry> entries) {
    for (ManifestEntry entry : entries) {
      byManifest
          .computeIfAbsent(entry.manifestLocation(), location -> new HashMap<>())
          .put(entry.file().key(), entry);
    }
  }

  /** Entries that were read from any snapshot. */
  void addIfLive(List<ManifestEntry> entries) {
    addAll(locate(entries));
  }

  boolean contains(ManifestEntry entry) {
    return byManifest
        .getOrDefault(entry.manifestLocation(), Map.of())
        .containsKey(entry.file().key());
  }

  boolean touch(ManifestFile manifest) {
    return byManifest.containsKey(manifest.location());
  }

  Set<DataFile.Key> in(ManifestFile manifest) {
    return Set.copyOf(byManifest.getOrDefault(manifest.location(), Map.of()).keySet());
  }

  Stream<DataFile> dataFiles() {
    return byManifest.values().stream()
        .flatMap(entries -> entries.values().stream())
        .map(ManifestEntry::file)
        .filter(DataFile::isData);
  }

  private void addMatching(Expression filter, FileChanges files) {
    FileMatcher matcher = new FileMatcher(head.metadata(), filter);
    Set<String> handled =
        Streams.concat(
                files.replaced().stream().map(FileTask::data),
                files.masked().stream().map(FileTask::data),
                files.spared().stream())
            .map(entry -> entry.file().location())
            .collect(Collectors.toSet());
    List<ManifestEntry> matching =
        head.liveEntries(
            manifest -> manifest.isData() && matcher.mightMatch(manifest),
            matcher.metrics(),
            entry ->
                matcher.mightMatch(entry.file()) && !handled.contains(entry.file().location()));
    for (ManifestEntry entry : matching) {
      if (!matcher.mustMatch(entry.file())) {
        throw CommitErrors.conflict(
            head.table(),
            entry.snapshotId(),
            "added %s, where only some rows may match %s"
                .formatted(entry.file().location(), filter));
      }
    }
    addAll(matching);
  }

  private List<ManifestEntry> requireLive(List<ManifestEntry> entries) {
    List<ManifestEntry> live = locate(entries);
    Set<DataFile.Key> found = keys(live);
    for (ManifestEntry entry : entries) {
      if (!found.contains(entry.file().key())) {
        throw gone(entry);
      }
    }
    return live;
  }

  /** Where the head has these files. Only those whose manifest has been replaced are searched. */
  private List<ManifestEntry> locate(List<ManifestEntry> entries) {
    if (entries.isEmpty()) {
      return entries;
    }
    Set<String> manifests =
        head.manifests().stream().map(ManifestFile::location).collect(Collectors.toSet());
    Map<Boolean, List<ManifestEntry>> byIsInPlace =
        entries.stream()
            .collect(Collectors.partitioningBy(e -> manifests.contains(e.manifestLocation())));
    List<ManifestEntry> live = new ArrayList<>(byIsInPlace.getOrDefault(true, List.of()));
    List<ManifestEntry> moved = byIsInPlace.getOrDefault(false, List.of());
    if (!moved.isEmpty()) {
      Partitions partitions =
          new Partitions(head.metadata(), moved.stream().map(ManifestEntry::file));
      Set<DataFile.Key> keys = keys(moved);
      live.addAll(
          head.liveEntries(
              partitions::mightBeIn, MetricsProjection.none(), e -> keys.contains(e.file().key())));
    }
    return live;
  }

  private SeracException gone(ManifestEntry missing) {
    DataFile file = missing.file();
    String what = file.location() + ", which this statement also changes";
    Snapshot newest = head.snapshot();
    if (newest != null) {
      Partitions partition = new Partitions(head.metadata(), Stream.of(file));
      for (Snapshot snapshot : head.metadata().ancestry(newest.snapshotId())) {
        if (snapshot.sequenceNumber() < missing.fileSequenceNumber()) {
          break;
        }
        if (SnapshotFiles.changedBy(head.store(), snapshot, partition::mightBeIn).stream()
            .anyMatch(entry -> !entry.isLive() && entry.file().key().equals(file.key()))) {
          return CommitErrors.conflict(head.table(), snapshot.snapshotId(), "removed " + what);
        }
      }
    }
    return CommitErrors.conflict(head.table(), "the branch no longer has " + what, null);
  }

  static Set<DataFile.Key> keys(List<ManifestEntry> entries) {
    return entries.stream().map(entry -> entry.file().key()).collect(Collectors.toSet());
  }
}
