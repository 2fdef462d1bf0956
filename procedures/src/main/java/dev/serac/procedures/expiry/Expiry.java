package dev.serac.procedures.expiry;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.serac.catalog.Table;
import dev.serac.commit.Staging;
import dev.serac.commit.drop.SharedFiles;
import dev.serac.commit.expiry.ExpireSnapshots;
import dev.serac.commit.expiry.UnusedFiles;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.DataFile.Content;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.properties.ValueType;
import dev.serac.procedures.Call;
import dev.serac.scan.ManifestStore;
import dev.serac.scan.ParallelReads;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Serialized;
import dev.serac.spark.session.Settings;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** Commits an expiry, and then deletes what it left unused. In a dry run it only counts. */
public final class Expiry {
  /** Below this many manifest entries, the driver is done before Spark could have started a job. */
  private static final long DEFAULT_MAX_DRIVER_ENTRIES = 100_000;

  private static final String MAX_DRIVER_ENTRIES = "spark.serac.expiry.maxDriverEntries";

  /** A disk may make each delete wait, where an object store takes a thousand in one request. */
  private static final int DISK_DELETERS = 8;

  public record Deleted(
      long dataFiles,
      long positionDeleteFiles,
      long equalityDeleteFiles,
      long manifests,
      long manifestLists,
      long statisticsFiles) {}

  private final Call call;
  private final OpenTable table;
  private final Deleter deleter;

  public Expiry(Call call, OpenTable table, Optional<Integer> concurrentDeletes) {
    int threads =
        concurrentDeletes.orElse(
            Locations.isLocal(table.metadata().location()) ? DISK_DELETERS : 1);
    this.call = call;
    this.table = table;
    this.deleter = new Deleter(table.storage(), threads, call.isDryRun());
  }

  public Deleted run(ExpireSnapshots policy) {
    SharedFiles.requireSoleOwner(call.catalog().catalog(), table.table(), "expire snapshots of");
    if (call.isDryRun()) {
      Table after =
          Staging.of(call.catalog().catalog(), table.table()).commit(table.table(), policy);
      return deleteUnused(table.table(), after);
    }
    Call.Committed committed = call.commit(table, policy);
    return deleteUnused(committed.before(), committed.after());
  }

  /** Deletes the files that {@code before} refers to and the committed {@code after} does not. */
  public Deleted deleteUnused(Table before, Table after) {
    Table kept = after;
    while (true) {
      try {
        return delete(UnusedFiles.between(before, kept));
      } catch (SeracException failure) {
        // Another expiry may have taken snapshots that this one kept.
        Table latest = table.committer().latest();
        if (failure.code() != ErrorCode.FILE_NOT_FOUND
            || call.isDryRun()
            || !Objects.equals(latest.metadata().tableUuid(), before.metadata().tableUuid())
            || latest
                .metadata()
                .snapshots()
                .keySet()
                .containsAll(kept.metadata().snapshots().keySet())) {
          throw failure;
        }
        kept = latest;
      }
    }
  }

  private Deleted delete(UnusedFiles unused) {
    long limit =
        Settings.session(MAX_DRIVER_ENTRIES, ValueType.longFrom(0))
            .orElse(DEFAULT_MAX_DRIVER_ENTRIES);
    long[] content =
        unused.entryCount() <= limit
            ? deleter.deleteContent(
                unused.contentFiles().stream()
                    .map(file -> new Tuple2<>(file.location(), file.content()))
                    .iterator())
            : call.step("deleting the unused files of " + table, () -> deleteOnExecutors(unused));
    return new Deleted(
        content[Content.DATA.ordinal()],
        content[Content.POSITION_DELETES.ordinal()],
        content[Content.EQUALITY_DELETES.ordinal()],
        deleter.delete(Lists.transform(unused.manifests(), ManifestFile::location)),
        deleter.delete(unused.manifestLists()),
        deleter.delete(unused.statisticsFiles()));
  }

  /** The shuffle comes first, so nothing is deleted until every kept manifest has been read. */
  private long[] deleteOnExecutors(UnusedFiles unused) {
    ManifestStore store = unused.store();
    Deleter shipped = deleter;
    JavaPairRDD<String, Boolean> kept =
        spread(unused.keptManifests())
            .flatMapToPair(
                manifest ->
                    UnusedFiles.keptLocations(store, manifest.value())
                        .map(key -> new Tuple2<>(key, true))
                        .iterator());
    return spread(unused.manifests())
        .flatMap(manifest -> UnusedFiles.expiredFiles(store, manifest.value()).iterator())
        .mapToPair(
            file ->
                new Tuple2<>(
                    Locations.normalise(file.location()),
                    new Tuple2<>(file.location(), file.content())))
        .reduceByKey((one, same) -> one)
        .subtractByKey(kept)
        .values()
        .mapPartitions(files -> Collections.singleton(shipped.deleteContent(files)).iterator())
        .reduce(
            (one, other) -> new long[] {one[0] + other[0], one[1] + other[1], one[2] + other[2]});
  }

  private JavaRDD<Serialized<ManifestFile>> spread(List<ManifestFile> manifests) {
    int slices = Math.min(manifests.size(), 4 * call.sparkContext().defaultParallelism());
    return call.sparkContext()
        .parallelize(manifests.stream().map(Serialized::new).toList(), Math.max(1, slices));
  }

  /** The expiry has landed by now, so a file that cannot be deleted is logged and not counted. */
  private record Deleter(Storage storage, int threads, boolean dryRun) implements Serializable {
    private static final int BATCH = 10_000;

    /** Counts by {@link Content}. */
    long[] deleteContent(Iterator<Tuple2<String, Content>> files) {
      long[] counts = new long[Content.values().length];
      Iterators.partition(files, BATCH)
          .forEachRemaining(
              batch -> {
                for (Content content : Content.values()) {
                  counts[content.ordinal()] +=
                      delete(
                          batch.stream()
                              .filter(file -> file._2() == content)
                              .map(Tuple2::_1)
                              .toList());
                }
              });
      return counts;
    }

    long delete(List<String> locations) {
      if (dryRun || locations.isEmpty()) {
        return locations.size();
      }
      List<List<String>> shares = Lists.partition(locations, 1 + (locations.size() - 1) / threads);
      return locations.size()
          - ParallelReads.map(shares, shares.size(), storage::delete).stream()
              .mapToLong(List::size)
              .sum();
    }
  }
}
