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
import dev.serac.procedures.orphans.KnownFiles;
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
import java.util.function.Predicate;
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
    Evidence evidence = new Evidence();
    meanings
        .searches(metadata.snapshots().values())
        .forEach(
            (condition, snapshots) -> search(table, condition, snapshots, manifests, evidence));
    Set<String> files =
        evidence.tracedFiles(store, manifests.stream().filter(ManifestFile::isData).toList());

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
      OpenTable table,
      Condition condition,
      List<Snapshot> snapshots,
      List<ManifestFile> allManifests,
      Evidence evidence) {
    ManifestStore store = new ManifestStore(table.table());
    FileMatcher matcher = new FileMatcher(table.metadata(), condition.filter());
    Map<String, ManifestEntry> toRead = new LinkedHashMap<>();
    Predicate<DataFile> ofErasedPartition =
        file -> !file.isData() && condition.filterIsExact() && matcher.partitionMustMatch(file);
    List<ManifestEntry> candidates =
        store.distinctManifests(snapshots).stream()
            .flatMap(manifest -> store.entries(manifest, matcher.metrics()).stream())
            .filter(
                entry ->
                    matcher.mightMatch(entry.file())
                        || entry.file().isDeletionVector()
                        || ofErasedPartition.test(entry.file()))
            .toList();
    Set<String> sought =
        candidates.stream().map(entry -> entry.file().location()).collect(Collectors.toSet());
    Set<String> live = liveFiles(store, allManifests, sought::contains);
    for (ManifestEntry entry : candidates) {
      DataFile file = entry.file();
      boolean mightMatch = matcher.mightMatch(file);
      if (!live.contains(file.location())) {
        if (mightMatch) {
          evidence.lost.add(file.location());
        }
      } else if (file.content() == Content.EQUALITY_DELETES) {
        // Its keys may be the person's even where the condition is about other columns.
        if (mightMatch) {
          evidence.deleteFiles.add(file.location());
        }
      } else if (ofErasedPartition.test(file)) {
        evidence.deleteFiles.add(file.location());
      } else if (entry.isLive()) {
        // Vectors are read whatever their entries say: those of one file are of any partitions.
        toRead.putIfAbsent(file.location(), entry);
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

  /** The locations that some snapshot has, among those that pass a test. */
  private static Set<String> liveFiles(
      ManifestStore store, List<ManifestFile> manifests, Predicate<String> sought) {
    return store
        .inParallel(manifests, m -> KnownFiles.contentOf(store, m).filter(sought).toList())
        .stream()
        .flatMap(List::stream)
        .collect(Collectors.toSet());
  }

  private static final class Evidence {
    /** Files that cannot be read any more, whose entries may have the rows' values as bounds. */
    final Set<String> lost = new HashSet<>();

    final Map<String, Long> rows = new HashMap<>();
    final Set<String> deleteFiles = new HashSet<>();
    final Map<String, Set<String>> namedByDeleteFile = new HashMap<>();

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
    Set<String> tracedFiles(ManifestStore store, List<ManifestFile> dataManifests) {
      Set<String> lonelyFolders =
          namedByDeleteFile.values().stream()
              .flatMap(Set::stream)
              .map(Locations::parent)
              .collect(Collectors.toCollection(HashSet::new));
      for (int i = 0; i < dataManifests.size() && !lonelyFolders.isEmpty(); i++) {
        KnownFiles.contentOf(store, dataManifests.get(i))
            .filter(file -> !rows.containsKey(file))
            .forEach(file -> lonelyFolders.remove(Locations.parent(file)));
      }
      Set<String> traced = new HashSet<>(rows.keySet());
      traced.addAll(deleteFiles);
      namedByDeleteFile.forEach(
          (deleteFile, named) -> {
            if (named.stream()
                .anyMatch(
                    f -> rows.containsKey(f) || lonelyFolders.contains(Locations.parent(f)))) {
              traced.add(deleteFile);
            }
          });
      return traced;
    }
  }
}
