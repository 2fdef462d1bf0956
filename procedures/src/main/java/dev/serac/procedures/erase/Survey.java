package dev.serac.procedures.erase;

import static java.util.Objects.requireNonNull;

import dev.serac.expression.FileMatcher;
import dev.serac.format.DataFile;
import dev.serac.format.DataFile.Content;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.procedures.Call;
import dev.serac.procedures.erase.Probe.Finding;
import dev.serac.scan.ManifestStore;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Serialized;
import dev.serac.storage.Locations;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the {@link Traces} in all snapshots of a table. What cannot be ruled out counts as a trace.
 * Asked again about a later version, it reads only the files that are new.
 */
final class Survey {
  private static final int TASKS_PER_CORE = 8;

  private final Call call;
  private final Map<Condition, Map<String, Finding>> findings = new HashMap<>();

  Survey(Call call) {
    this.call = call;
  }

  Traces of(OpenTable table, Meanings meanings) {
    TableMetadata metadata = table.metadata();
    ManifestStore store = new ManifestStore(table.table());
    List<ManifestFile> manifests = store.distinctManifests(metadata.snapshots().values());
    Set<String> live = new HashSet<>();
    Set<String> liveData = new HashSet<>();
    store.inParallel(manifests, manifest -> liveFiles(store, manifest)).forEach(live::addAll);
    manifests.stream()
        .filter(ManifestFile::isData)
        .forEach(manifest -> liveData.addAll(liveFiles(store, manifest)));

    Evidence evidence = new Evidence(live);
    meanings
        .searches(metadata.snapshots().values())
        .forEach((condition, snapshots) -> search(table, condition, snapshots, evidence));
    Set<String> files = evidence.tracedFiles(liveData);

    Set<String> tracedManifests =
        manifests.stream()
            .filter(
                manifest ->
                    store
                        .streamEntries(manifest, MetricsProjection.none())
                        .map(entry -> entry.file().location())
                        .anyMatch(file -> files.contains(file) || evidence.lost.contains(file)))
            .map(ManifestFile::location)
            .collect(Collectors.toSet());
    // A manifest list's bounds and a summary's partitions both come from the snapshot's entries.
    List<Snapshot> snapshots =
        metadata.snapshots().values().stream()
            .filter(
                s ->
                    store.manifests(s).stream()
                        .anyMatch(m -> tracedManifests.contains(m.location())))
            .toList();
    long rows = evidence.rows.values().stream().mapToLong(Long::longValue).sum();
    return new Traces(rows, files, snapshots);
  }

  private void search(
      OpenTable table, Condition condition, List<Snapshot> snapshots, Evidence evidence) {
    ManifestStore store = new ManifestStore(table.table());
    FileMatcher matcher = new FileMatcher(table.metadata(), condition.filter());
    Map<String, ManifestEntry> toRead = new LinkedHashMap<>();
    for (ManifestFile manifest : store.distinctManifests(snapshots)) {
      for (ManifestEntry entry : store.entries(manifest, matcher.metrics())) {
        DataFile file = entry.file();
        boolean mightMatch = matcher.mightMatch(file);
        if (!evidence.live.contains(file.location())) {
          if (mightMatch) {
            evidence.lost.add(file.location());
          }
        } else if (file.content() == Content.EQUALITY_DELETES) {
          // Its keys may be the person's even where the condition is about other columns.
          if (mightMatch) {
            evidence.deleteFiles.add(file.location());
          }
        } else if (!file.isData()
            && condition.filterIsExact()
            && matcher.partitionMustMatch(file)) {
          evidence.deleteFiles.add(file.location());
        } else if (entry.isLive() && (mightMatch || file.isDeletionVector())) {
          // The vectors of one file are of any partitions.
          toRead.putIfAbsent(file.location(), entry);
        }
      }
    }
    Map<String, Finding> found = examine(table, condition, toRead);
    toRead.forEach(
        (location, entry) -> evidence.add(entry.file(), requireNonNull(found.get(location))));
  }

  private Map<String, Finding> examine(
      OpenTable table, Condition condition, Map<String, ManifestEntry> files) {
    Map<String, Finding> known = findings.computeIfAbsent(condition, unused -> new HashMap<>());
    List<Serialized<ManifestEntry>> unread =
        files.values().stream()
            .filter(entry -> !known.containsKey(entry.file().location()))
            .map(Serialized::new)
            .toList();
    if (!unread.isEmpty()) {
      Probe probe = Probe.of(table, condition);
      int tasks =
          Math.min(unread.size(), TASKS_PER_CORE * call.sparkContext().defaultParallelism());
      List<Serialized<Finding>> results =
          call.step(
              "searching the files of " + table,
              () ->
                  call.sparkContext()
                      .parallelize(unread, tasks)
                      .map(entry -> new Serialized<>(probe.examine(entry.value())))
                      .collect());
      for (int i = 0; i < unread.size(); i++) {
        known.put(unread.get(i).value().file().location(), results.get(i).value());
      }
    }
    return known;
  }

  private static List<String> liveFiles(ManifestStore store, ManifestFile manifest) {
    return store
        .streamEntries(manifest, MetricsProjection.none())
        .filter(ManifestEntry::isLive)
        .map(entry -> entry.file().location())
        .toList();
  }

  private static final class Evidence {
    /** The files that some snapshot has. */
    final Set<String> live;

    /** Files that cannot be read any more, whose entries may have the rows' values as bounds. */
    final Set<String> lost = new HashSet<>();

    final Map<String, Long> rows = new HashMap<>();
    final Set<String> deleteFiles = new HashSet<>();
    final Map<String, Set<String>> namedByDeleteFile = new HashMap<>();

    Evidence(Set<String> live) {
      this.live = live;
    }

    void add(DataFile file, Finding finding) {
      if (finding.rows() == 0) {
        namedByDeleteFile.put(file.location(), finding.namedFiles());
      } else if (file.isData()) {
        rows.merge(file.location(), finding.rows(), Math::max);
      } else {
        deleteFiles.add(file.location());
      }
    }

    /**
     * A path in a delete file spells a partition's values. That is harmless if others have them.
     */
    Set<String> tracedFiles(Set<String> liveData) {
      Set<String> harmlessFolders =
          liveData.stream()
              .filter(file -> !rows.containsKey(file))
              .map(Locations::parent)
              .collect(Collectors.toSet());
      Set<String> traced = new HashSet<>(rows.keySet());
      traced.addAll(deleteFiles);
      namedByDeleteFile.forEach(
          (deleteFile, named) -> {
            if (named.stream()
                .anyMatch(
                    f -> rows.containsKey(f) || !harmlessFolders.contains(Locations.parent(f)))) {
              traced.add(deleteFile);
            }
          });
      return traced;
    }
  }
}
