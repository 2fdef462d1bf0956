package dev.serac.procedures.verify;

import dev.serac.format.DataFile;
import dev.serac.format.Snapshot;
import dev.serac.format.manifest.Manifest;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.procedures.Call;
import dev.serac.procedures.Spread;
import dev.serac.scan.ManifestStore;
import dev.serac.spark.session.Serialized;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.spark.api.java.JavaPairRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Follows snapshots to their manifests and those to their files, on executors and past every cache.
 * Each file is checked once, and a damaged one hides only what lies below it.
 */
record TreeWalk(ManifestStore store, FileChecks checks) implements Serializable {
  /** A manifest or a file still to be checked, or a problem on its way to the result. */
  private record Node(
      long snapshotId,
      long committedAtMillis,
      @Nullable ManifestFile manifest,
      @Nullable DataFile file,
      @Nullable Problem problem)
      implements Serializable {
    Tuple2<String, Serialized<Node>> keyed() {
      String key =
          manifest != null
              ? manifest.location()
              : file != null ? file.key().toString() : String.valueOf(problem);
      return new Tuple2<>(key, new Serialized<>(this));
    }

    Node with(Problem found) {
      return new Node(snapshotId, committedAtMillis, null, null, found);
    }
  }

  List<Problem> problems(Call call, Collection<Snapshot> snapshots) {
    int tasks = call.sparkContext().defaultParallelism();
    JavaPairRDD<String, Serialized<Node>> manifests =
        Spread.over(call, snapshots)
            .flatMapToPair(this::manifestsOf)
            .reduceByKey(TreeWalk::later, tasks);
    return manifests
        .flatMapToPair(node -> filesOf(node._2().value()))
        .reduceByKey(TreeWalk::later, tasks)
        .flatMap(node -> problemOf(node._2().value()).map(Serialized::new).stream().iterator())
        .collect()
        .stream()
        .map(Serialized::value)
        .toList();
  }

  private Iterator<Tuple2<String, Serialized<Node>>> manifestsOf(Snapshot snapshot) {
    Node root = new Node(snapshot.snapshotId(), snapshot.timestampMillis(), null, null, null);
    List<Node> nodes = new ArrayList<>();
    String list = snapshot.manifestList();
    Problem.of(
            list == null ? String.join(", ", snapshot.manifests()) : list,
            list == null ? "manifest" : "manifest list",
            snapshot.snapshotId(),
            () -> {
              for (ManifestFile manifest : store.readManifests(snapshot)) {
                nodes.add(
                    new Node(root.snapshotId(), root.committedAtMillis(), manifest, null, null));
              }
              return Optional.empty();
            })
        .ifPresent(problem -> nodes.add(root.with(problem)));
    return nodes.stream().map(Node::keyed).iterator();
  }

  private Iterator<Tuple2<String, Serialized<Node>>> filesOf(Node node) {
    ManifestFile listed = node.manifest();
    if (listed == null) {
      return List.of(node.keyed()).iterator();
    }
    List<Node> nodes = new ArrayList<>();
    Problem.of(
            listed.location(),
            "manifest",
            node.snapshotId(),
            () -> {
              Manifest manifest = store.readManifest(listed);
              manifest
                  .entries(listed, store.partitionType(listed), MetricsProjection.none())
                  .filter(ManifestEntry::isLive)
                  .forEach(
                      entry ->
                          nodes.add(
                              new Node(
                                  node.snapshotId(),
                                  node.committedAtMillis(),
                                  null,
                                  entry.file(),
                                  null)));
              long found = manifest.counts().liveFiles();
              long recorded = listed.knownCounts().liveFiles();
              return found == recorded
                  ? Optional.empty()
                  : Optional.of(
                      "The manifest has %d live files, but its list records %d."
                          .formatted(found, recorded));
            })
        .ifPresent(problem -> nodes.add(node.with(problem)));
    return nodes.stream().map(Node::keyed).iterator();
  }

  private Optional<Problem> problemOf(Node node) {
    DataFile file = node.file();
    return file == null
        ? Optional.ofNullable(node.problem())
        : Problem.of(
            file.location(),
            FileChecks.kindOf(file),
            node.snapshotId(),
            () -> checks.content(file));
  }

  private static Serialized<Node> later(Serialized<Node> one, Serialized<Node> other) {
    return one.value().committedAtMillis() >= other.value().committedAtMillis() ? one : other;
  }
}
