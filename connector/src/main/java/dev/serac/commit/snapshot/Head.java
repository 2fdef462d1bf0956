package dev.serac.commit.snapshot;

import dev.serac.catalog.Table;
import dev.serac.commit.CommitErrors;
import dev.serac.format.Snapshot;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.ManifestStore;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The snapshot that a new one will follow, and its files.
 *
 * @param manifests those that have live files
 */
record Head(
    Table table, ManifestStore store, @Nullable Snapshot snapshot, List<ManifestFile> manifests) {

  static Head of(Table table, String branch) {
    TableMetadata metadata = table.metadata();
    if (metadata.ref(branch).filter(SnapshotRef::isTag).isPresent()) {
      throw CommitErrors.writeToTag(table, branch);
    }
    return at(table, metadata.head(branch).or(metadata::currentSnapshot).orElse(null));
  }

  static Head at(Table table, @Nullable Snapshot snapshot) {
    ManifestStore store = new ManifestStore(table);
    List<ManifestFile> all = snapshot == null ? List.of() : store.manifests(snapshot);
    return new Head(
        table, store, snapshot, all.stream().filter(ManifestFile::mayHaveLiveFiles).toList());
  }

  TableMetadata metadata() {
    return table.metadata();
  }

  boolean isAt(@Nullable Snapshot other) {
    return snapshot == null ? other == null : other != null && isSame(snapshot, other);
  }

  /** A staged snapshot that is made again on a newer base keeps its id, and holds other files. */
  static boolean isSame(Snapshot one, Snapshot other) {
    return one.snapshotId() == other.snapshotId()
        && Objects.equals(one.manifestList(), other.manifestList());
  }

  List<ManifestEntry> liveEntries(
      Predicate<ManifestFile> inManifest,
      MetricsProjection metrics,
      Predicate<ManifestEntry> wanted) {
    return store
        .inParallel(
            manifests.stream().filter(inManifest).toList(),
            manifest ->
                store
                    .streamEntries(manifest, metrics)
                    .filter(ManifestEntry::isLive)
                    .filter(wanted)
                    .toList())
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  /**
   * The delete files of these partitions, and those of unpartitioned specs, which may be global.
   */
  List<ManifestEntry> deletesIn(Partitions partitions) {
    return liveEntries(
        manifest ->
            !manifest.isData()
                && (isUnpartitioned(manifest.specId()) || partitions.mightBeIn(manifest)),
        MetricsProjection.all(),
        entry -> isUnpartitioned(entry.file().specId()) || partitions.contains(entry.file()));
  }

  boolean isUnpartitioned(int specId) {
    return metadata().spec(specId).isUnpartitioned();
  }
}
