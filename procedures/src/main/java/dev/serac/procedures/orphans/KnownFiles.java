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
import dev.serac.procedures.Call;
import dev.serac.procedures.Spread;
import dev.serac.scan.ManifestStore;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;
import scala.Tuple3;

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

  /** As {@link #all}, but the executors read the manifests. */
  JavaRDD<String> spread(Call call) {
    ManifestStore shipped = store;
    return Spread.over(call, manifests)
        .flatMap(manifest -> contentOf(shipped, manifest).iterator())
        .union(call.sparkContext().parallelize(metadataFiles, 1));
  }

  /** Enough tasks to shuffle all these files. */
  int tasks(Call call) {
    return Spread.tasks(
        call, manifests.stream().mapToLong(m -> m.knownCounts().liveFiles()).sum() / 1000);
  }

  /** The other files in some folders, of any age. They are listed and compared on executors. */
  public List<Storage.Entry> othersIn(Call call, Storage storage, List<String> folders) {
    return Candidates.entries(call, storage, folders)
        .mapToPair(
            file ->
                new Tuple2<>(
                    pathOf(file.location()),
                    new Tuple3<>(file.location(), file.lengthBytes(), file.modifiedMillis())))
        .subtractByKey(
            spread(call).mapToPair(file -> new Tuple2<>(pathOf(file), true)), tasks(call))
        .values()
        .collect()
        .stream()
        .map(file -> new Storage.Entry(file._1(), file._2(), file._3()))
        .toList();
  }

  /** What all spellings of a location have in common, whichever store they name. */
  public static String pathOf(String location) {
    return PathMatching.DEFAULT.keyOf(location).path();
  }

  public static Stream<String> contentOf(ManifestStore store, ManifestFile manifest) {
    return store
        .streamEntries(manifest, MetricsProjection.none())
        .filter(ManifestEntry::isLive)
        .map(entry -> entry.file().location());
  }

  /** At least the files that this version has and another one lacks. */
  public Stream<String> beyond(KnownFiles other) {
    Set<String> seen =
        other.manifests.stream().map(ManifestFile::location).collect(Collectors.toSet());
    return Stream.concat(
        metadataFiles.stream(),
        manifests.stream()
            .filter(m -> !seen.contains(m.location()))
            .flatMap(m -> contentOf(store, m)));
  }
}
