package dev.serac.procedures.manifests;

import dev.serac.format.DataFile;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.ManifestLayout;
import dev.serac.format.manifest.ManifestWriter;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.procedures.Call;
import dev.serac.procedures.Spread;
import dev.serac.scan.ManifestStore;
import dev.serac.spark.session.Serialized;
import dev.serac.storage.Locations;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import scala.Tuple2;

/**
 * Deals the live entries of manifests out to new ones, each with a range of the order. Entries are
 * shuffled in batches, as serializing them one by one would cost more than all the rest.
 */
record Clustering(
    ManifestStore store,
    ManifestLayout layout,
    ManifestFile.Content content,
    FileOrder order,
    String folder)
    implements Serializable {
  private record Batch(List<ManifestEntry> entries) implements Serializable {}

  private static final int SAMPLES_PER_MANIFEST = 50;

  /** The commit puts its own id on the new manifests. */
  private static final long NO_SNAPSHOT_YET = 0;

  List<ManifestFile> run(Call call, List<ManifestFile> manifests, int count) {
    List<DataFile> starts = count == 1 ? List.of() : starts(call, manifests, count);
    return Spread.over(call, manifests)
        .flatMapToPair(manifest -> deal(manifest, starts))
        .partitionBy(new HashPartitioner(count))
        .values()
        .mapPartitions(this::write)
        .collect()
        .stream()
        .map(Serialized::value)
        .toList();
  }

  /** The first file of each new manifest but the first, from a sample. */
  private List<DataFile> starts(Call call, List<ManifestFile> manifests, int count) {
    long files = manifests.stream().mapToLong(m -> m.knownCounts().liveFiles()).sum();
    long oneIn = Math.max(1, files / SAMPLES_PER_MANIFEST / count);
    List<DataFile> sample =
        Spread.over(call, manifests)
            .flatMap(manifest -> live(manifest, MetricsProjection.none()).iterator())
            .sample(false, 1.0 / oneIn, 0)
            .map(entry -> new Serialized<>(entry.file()))
            .collect()
            .stream()
            .map(Serialized::value)
            .sorted(order.comparator())
            .toList();
    return IntStream.range(1, sample.isEmpty() ? 1 : count)
        .mapToObj(i -> sample.get((int) ((long) i * sample.size() / count)))
        .toList();
  }

  private Iterator<Tuple2<Integer, Serialized<Batch>>> deal(
      ManifestFile manifest, List<DataFile> starts) {
    Comparator<DataFile> byFile = order.comparator();
    Map<Integer, List<ManifestEntry>> dealt = new TreeMap<>();
    live(manifest, MetricsProjection.all())
        .sorted(Comparator.comparing(ManifestEntry::file, byFile))
        .forEach(
            entry -> {
              int found = Collections.binarySearch(starts, entry.file(), byFile);
              dealt
                  .computeIfAbsent(found >= 0 ? found + 1 : -found - 1, unused -> new ArrayList<>())
                  .add(entry);
            });
    return dealt.entrySet().stream()
        .map(share -> new Tuple2<>(share.getKey(), new Serialized<>(new Batch(share.getValue()))))
        .iterator();
  }

  private Iterator<Serialized<ManifestFile>> write(Iterator<Serialized<Batch>> batches) {
    if (!batches.hasNext()) {
      return Collections.emptyIterator();
    }
    ManifestWriter writer = new ManifestWriter(layout, content, NO_SNAPSHOT_YET);
    batches.forEachRemaining(batch -> batch.value().entries().forEach(writer::existing));
    String location = Locations.join(folder, UUID.randomUUID() + "-m0.avro");
    return List.of(new Serialized<>(store.write(location, writer))).iterator();
  }

  private Stream<ManifestEntry> live(ManifestFile manifest, MetricsProjection metrics) {
    return store.streamEntries(manifest, metrics).filter(ManifestEntry::isLive);
  }
}
