package dev.serac.procedures.relocate;

import dev.serac.format.DataFile;
import dev.serac.format.Snapshot;
import dev.serac.format.manifest.Manifest;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.ManifestLists;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.format.manifest.MovedManifests;
import dev.serac.format.manifest.MovedManifests.MovedFile;
import dev.serac.procedures.Call;
import dev.serac.procedures.Spread;
import dev.serac.scan.ManifestStore;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Serialized;
import dev.serac.spark.session.Shipped;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * Stages what lies below the snapshots that are not copied yet, from the bottom up: each level
 * records the sizes of the one below it, which change with the paths.
 */
@SuppressWarnings("NonApiType") // What is shipped must be Serializable, which a Map is not.
final class Relocation {
  private final Call call;
  private final OpenTable table;
  private final Move move;
  private final Copied copied;
  private final ManifestStore store;
  private final List<Snapshot> snapshots;
  private final List<ManifestFile> manifests;
  private final List<ManifestEntry> positionDeletes;

  /** The table is at the last version to copy. */
  Relocation(Call call, OpenTable table, Move move, Copied copied) {
    this.call = call;
    this.table = table;
    this.move = move;
    this.copied = copied;
    this.store = new ManifestStore(table.table());
    this.snapshots =
        table.metadata().snapshots().values().stream()
            .filter(snapshot -> !copied.snapshotIds().contains(snapshot.snapshotId()))
            .toList();
    this.manifests = store.distinctManifests(snapshots);
    this.positionDeletes =
        distinctPositionDeletes(
            liveEntries(call, store, manifests.stream().filter(m -> !m.isData()).toList()));
  }

  List<String> stagedManifests() {
    return manifests.stream().filter(m -> !copied.has(m)).map(ManifestFile::location).toList();
  }

  List<String> stagedDeletes() {
    return positionDeletes.stream()
        .filter(e -> !copied.has(e))
        .map(e -> e.file().location())
        .toList();
  }

  List<String> stagedLists() {
    return snapshots.stream().map(Snapshot::manifestList).filter(Objects::nonNull).toList();
  }

  /** The files to copy as they are. */
  Iterator<String> unchangedFiles() {
    Copied earlier = copied;
    return liveEntries(call, store, manifests.stream().filter(m -> !earlier.has(m)).toList())
        .filter(entry -> !namesDataFiles(entry) && !earlier.has(entry))
        .map(entry -> entry.file().location())
        .distinct()
        .toLocalIterator();
  }

  void stage() {
    stageLists(call, move, snapshots, stageManifests(stageDeletes()));
  }

  private Shipped<HashMap<String, MovedFile>> stageDeletes() {
    MovedDeletes deletes = MovedDeletes.of(table, move, positionDeletes);
    Copied earlier = copied;
    HashMap<String, MovedFile> moved = new HashMap<>();
    Spread.over(call, positionDeletes)
        .map(
            entry ->
                new Tuple2<>(
                    entry.file().location(),
                    new Serialized<>(deletes.rewrite(entry, !earlier.has(entry)))))
        .collect()
        .forEach(file -> moved.put(file._1(), file._2().value()));
    return new Shipped<>(moved);
  }

  /** Returns the new lengths, also of the manifests that an earlier call has staged. */
  private Shipped<HashMap<String, Long>> stageManifests(
      Shipped<HashMap<String, MovedFile>> deletes) {
    Move paths = move;
    Copied earlier = copied;
    ManifestStore types = store;
    return new Shipped<>(
        new HashMap<>(
            Spread.over(call, manifests)
                .mapToPair(
                    manifest -> {
                      byte[] original = paths.storage().readAll(manifest.location());
                      Manifest.read(manifest, original)
                          .entries(
                              manifest, types.partitionType(manifest), MetricsProjection.none())
                          .filter(ManifestEntry::isLive)
                          .forEach(entry -> paths.target(entry.file().location()));
                      byte[] moved =
                          MovedManifests.manifest(
                              original,
                              paths::targetIfInside,
                              paths::isSpelledAsSource,
                              deletes.value());
                      if (!earlier.has(manifest)) {
                        paths.stage(manifest.location(), moved);
                      }
                      return new Tuple2<>(manifest.location(), (long) moved.length);
                    })
                .collectAsMap()));
  }

  private static void stageLists(
      Call call, Move move, List<Snapshot> snapshots, Shipped<HashMap<String, Long>> lengths) {
    Spread.over(call, snapshots)
        .foreach(
            snapshot -> {
              String list = snapshot.manifestList();
              if (list != null) {
                byte[] original = move.storage().readAll(list);
                ManifestLists.read(snapshot, original);
                move.stage(list, MovedManifests.list(original, move::target, lengths.value()));
              }
            });
  }

  private static JavaRDD<ManifestEntry> liveEntries(
      Call call, ManifestStore store, List<ManifestFile> manifests) {
    return Spread.over(call, manifests)
        .flatMap(
            m ->
                store
                    .streamEntries(m, MetricsProjection.none())
                    .filter(ManifestEntry::isLive)
                    .iterator());
  }

  private static List<ManifestEntry> distinctPositionDeletes(JavaRDD<ManifestEntry> entries) {
    return entries
        .filter(Relocation::namesDataFiles)
        .mapToPair(entry -> new Tuple2<>(entry.file().location(), new Serialized<>(entry)))
        .reduceByKey((one, same) -> one)
        .values()
        .collect()
        .stream()
        .map(Serialized::value)
        .toList();
  }

  private static boolean namesDataFiles(ManifestEntry entry) {
    return entry.file().content() == DataFile.Content.POSITION_DELETES;
  }
}
