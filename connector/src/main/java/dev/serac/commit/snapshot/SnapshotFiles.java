package dev.serac.commit.snapshot;

import dev.serac.format.Snapshot;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.ManifestStore;
import java.util.List;
import java.util.function.Predicate;

/** What a snapshot itself did, as its own manifests record it. */
public final class SnapshotFiles {
  private SnapshotFiles() {}

  /** The entries that the snapshot added or deleted in these manifests, with all their metrics. */
  public static List<ManifestEntry> changedBy(
      ManifestStore store, Snapshot snapshot, Predicate<ManifestFile> inManifest) {
    long id = snapshot.snapshotId();
    List<ManifestFile> own =
        store.manifests(snapshot).stream()
            .filter(manifest -> manifest.addedSnapshotId() == id)
            .filter(inManifest)
            .toList();
    return store
        .inParallel(own, manifest -> store.entries(manifest, MetricsProjection.all()))
        .stream()
        .flatMap(List::stream)
        .filter(
            entry -> entry.snapshotId() == id && entry.status() != ManifestEntry.Status.EXISTING)
        .toList();
  }
}
