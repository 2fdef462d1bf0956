package dev.serac.commit.expiry;

import com.google.common.collect.Lists;
import dev.serac.catalog.Table;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.DataFile;
import dev.serac.format.PartitionStatisticsFile;
import dev.serac.format.Snapshot;
import dev.serac.format.StatisticsFile;
import dev.serac.format.TableMetadata;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.ManifestStore;
import dev.serac.scan.ParallelReads;
import dev.serac.storage.Locations;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The files that one version of a table refers to and a later one does not. This goes by what each
 * snapshot can reach, so branches, rollbacks and cherry-picks need no cases of their own.
 *
 * <p>Locations are compared in their normal form. A lost file on the expired side is passed over,
 * as expiry is the way to be rid of a damaged snapshot. One on the kept side is an error.
 */
public record UnusedFiles(
    ManifestStore store,
    List<ManifestFile> manifests,
    List<ManifestFile> keptManifests,
    List<String> manifestLists,
    List<String> statisticsFiles) {
  private static final Logger LOG = LoggerFactory.getLogger(UnusedFiles.class);
  private static final int REMOTE_READERS = 16;

  /** {@code after} must still have the partition specs of {@code before}. */
  public static UnusedFiles between(Table before, Table after) {
    ManifestStore store = new ManifestStore(before);
    List<Snapshot> expired =
        before.metadata().snapshots().values().stream()
            .filter(snapshot -> after.metadata().snapshot(snapshot.snapshotId()).isEmpty())
            .toList();
    Map<String, ManifestFile> unused =
        manifestsOf(before, expired, snapshot -> unlessLost(() -> store.manifests(snapshot)));
    Map<String, ManifestFile> kept = unused.isEmpty() ? Map.of() : manifestsOf(after);
    unused.keySet().removeAll(kept.keySet());

    return new UnusedFiles(
        new ManifestStore(after),
        List.copyOf(unused.values()),
        unused.isEmpty() ? List.of() : List.copyOf(kept.values()),
        onlyIn(lists(expired), lists(after.metadata().snapshots().values())),
        onlyIn(statistics(before.metadata()), statistics(after.metadata())));
  }

  /** How many manifest entries {@link #contentFiles} must look at. */
  public long entryCount() {
    return Stream.concat(manifests.stream(), keptManifests.stream())
        .mapToLong(manifest -> manifest.knownCounts().liveFiles())
        .sum();
  }

  /** The unused data and delete files, each location once, worked out in this JVM. */
  public Collection<DataFile> contentFiles() {
    Map<String, DataFile> unused = new LinkedHashMap<>();
    store.inParallel(manifests, manifest -> expiredFiles(store, manifest)).stream()
        .flatMap(List::stream)
        .forEach(file -> unused.put(Locations.normalise(file.location()), file));
    if (!unused.isEmpty()) {
      store
          .inParallel(
              keptManifests, m -> keptLocations(store, m).filter(unused::containsKey).toList())
          .forEach(locations -> locations.forEach(unused::remove));
    }
    return unused.values();
  }

  /** The files of an unused manifest, each of which is unused unless a kept manifest has it too. */
  public static List<DataFile> expiredFiles(ManifestStore store, ManifestFile manifest) {
    return unlessLost(() -> liveFiles(store, manifest).toList());
  }

  /** In their normal form. */
  public static Stream<String> keptLocations(ManifestStore store, ManifestFile manifest) {
    return liveFiles(store, manifest).map(file -> Locations.normalise(file.location()));
  }

  /** The manifests of all snapshots, by their locations' normal form. */
  static Map<String, ManifestFile> manifestsOf(Table table) {
    return manifestsOf(
        table,
        List.copyOf(table.metadata().snapshots().values()),
        new ManifestStore(table)::manifests);
  }

  private static Map<String, ManifestFile> manifestsOf(
      Table table, List<Snapshot> snapshots, Function<Snapshot, List<ManifestFile>> reader) {
    int threads = Locations.isLocal(table.metadata().metadataFolder()) ? 1 : REMOTE_READERS;
    Map<String, ManifestFile> asWritten = new LinkedHashMap<>();
    // Neighbouring lists are nearly alike, so only a batch of them is held at a time.
    for (List<Snapshot> batch : Lists.partition(snapshots, 4 * REMOTE_READERS)) {
      ParallelReads.map(batch, Math.min(threads, batch.size()), reader)
          .forEach(
              list ->
                  list.forEach(manifest -> asWritten.putIfAbsent(manifest.location(), manifest)));
    }
    Map<String, ManifestFile> manifests = new LinkedHashMap<>();
    asWritten.forEach(
        (location, manifest) -> manifests.put(Locations.normalise(location), manifest));
    return manifests;
  }

  private static Stream<DataFile> liveFiles(ManifestStore store, ManifestFile manifest) {
    return manifest.mayHaveLiveFiles()
        ? store
            .streamEntries(manifest, MetricsProjection.none())
            .filter(ManifestEntry::isLive)
            .map(ManifestEntry::file)
        : Stream.empty();
  }

  private static Stream<String> lists(Collection<Snapshot> snapshots) {
    return snapshots.stream().map(Snapshot::manifestList).filter(Objects::nonNull);
  }

  private static Stream<String> statistics(TableMetadata table) {
    return Stream.concat(
        table.statistics().stream().map(StatisticsFile::location),
        table.partitionStatistics().stream().map(PartitionStatisticsFile::location));
  }

  private static List<String> onlyIn(Stream<String> before, Stream<String> after) {
    Set<String> kept = after.map(Locations::normalise).collect(Collectors.toSet());
    return before
        .filter(location -> !kept.contains(Locations.normalise(location)))
        .distinct()
        .toList();
  }

  private static <T> List<T> unlessLost(Supplier<List<T>> read) {
    try {
      return read.get();
    } catch (SeracException e) {
      if (e.code() != ErrorCode.FILE_NOT_FOUND && e.code() != ErrorCode.FILE_DAMAGED) {
        throw e;
      }
      LOG.warn("Some files of an expired snapshot may be left as orphans: {}", e.getMessage());
      return List.of();
    }
  }
}
