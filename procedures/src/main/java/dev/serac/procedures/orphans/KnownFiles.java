package dev.serac.procedures.orphans;

import dev.serac.catalog.Table;
import dev.serac.commit.Fence;
import dev.serac.format.PartitionStatisticsFile;
import dev.serac.format.Snapshot;
import dev.serac.format.StatisticsFile;
import dev.serac.format.TableMetadata;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.ManifestStore;
import dev.serac.storage.Locations;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one version of a table refers to: its metadata, and through the manifests its content. */
public record KnownFiles(
    ManifestStore store, List<ManifestFile> manifests, List<String> metadataFiles) {
  /** A property with this prefix names the file that lists what an erasure has yet to delete. */
  public static final String ERASURE_RECORD_PREFIX = Fence.PROPERTY_PREFIX + "pending.";

  public static KnownFiles of(Table table) {
    TableMetadata metadata = table.metadata();
    ManifestStore store = new ManifestStore(table);
    List<ManifestFile> manifests = store.distinctManifests(metadata.snapshots().values());
    List<String> files =
        Stream.of(
                Stream.ofNullable(table.metadataLocation()),
                Stream.of(Locations.join(metadata.location(), "metadata", "version-hint.text")),
                metadata.metadataLog().stream().map(TableMetadata.MetadataLogEntry::location),
                metadata.snapshots().values().stream()
                    .map(Snapshot::manifestList)
                    .filter(Objects::nonNull),
                manifests.stream().map(ManifestFile::location),
                metadata.properties().entrySet().stream()
                    .filter(property -> property.getKey().startsWith(ERASURE_RECORD_PREFIX))
                    .map(Map.Entry::getValue),
                metadata.statistics().stream().map(StatisticsFile::location),
                metadata.partitionStatistics().stream().map(PartitionStatisticsFile::location))
            .flatMap(Function.identity())
            .toList();
    return new KnownFiles(store, manifests, files);
  }

  /** Every file, perhaps more than once. It reads the manifests in this JVM. */
  public Stream<String> all() {
    return Stream.concat(
        metadataFiles.stream(), manifests.stream().flatMap(manifest -> contentOf(store, manifest)));
  }

  /** What all spellings of a location have in common, whichever store they name. */
  public static String pathOf(String location) {
    return PathMatching.DEFAULT.keyOf(location).path();
  }

  static Stream<String> contentOf(ManifestStore store, ManifestFile manifest) {
    return store
        .streamEntries(manifest, MetricsProjection.none())
        .filter(ManifestEntry::isLive)
        .map(entry -> entry.file().location());
  }

  /** At least the files that this version has and an earlier one lacks. */
  Stream<String> addedSince(KnownFiles earlier) {
    Set<String> seen =
        earlier.manifests.stream().map(ManifestFile::location).collect(Collectors.toSet());
    return Stream.concat(
        metadataFiles.stream(),
        manifests.stream()
            .filter(m -> !seen.contains(m.location()))
            .flatMap(m -> contentOf(store, m)));
  }
}
