package dev.serac.spark.metadata;

import dev.serac.format.manifest.ManifestFile;
import dev.serac.scan.ManifestStore;
import dev.serac.spark.session.OpenTable;
import java.util.List;

/** Whose manifests a metadata table shows. */
enum Reach {
  SNAPSHOT,
  ALL_SNAPSHOTS;

  /** Each manifest once. */
  List<ManifestFile> manifests(OpenTable table) {
    ManifestStore store = new ManifestStore(table.table());
    return this == SNAPSHOT
        ? table.snapshot().map(store::manifests).orElse(List.of())
        : store.distinctManifests(table.metadata().snapshots().values());
  }
}
