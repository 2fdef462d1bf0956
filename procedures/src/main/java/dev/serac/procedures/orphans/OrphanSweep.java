package dev.serac.procedures.orphans;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.serac.catalog.Catalog;
import dev.serac.catalog.Table;
import dev.serac.commit.drop.SharedFiles;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.procedures.Call;
import dev.serac.scan.ParallelReads;
import dev.serac.spark.session.OpenTable;
import dev.serac.storage.Locations;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * Deletes the candidates that a table does not refer to. Nothing is deleted until every manifest of
 * every snapshot has been read, and nothing at all in a dry run.
 */
public final class OrphanSweep {
  /** What to do with a file whose path the table knows, but in another store. */
  enum Mismatch {
    ERROR,
    IGNORE,
    DELETE
  }

  private static final int BATCH = 10_000;
  private static final int MAX_ATTEMPTS = 10;

  /** In place of the store in which the table knows a path, where it knows it in none. */
  private static final String UNKNOWN = "";

  private final Call call;
  private final OpenTable table;
  private final PathMatching matching;
  private final Mismatch mismatch;
  private final int threads;

  OrphanSweep(Call call, OpenTable table, PathMatching matching, Mismatch mismatch, int threads) {
    this.call = call;
    this.table = table;
    this.matching = matching;
    this.mismatch = mismatch;
    this.threads = threads;
  }

  /**
   * Removes the orphans in all of a table's folders, and returns them. Any age is accepted: a write
   * that is running loses the files that it wrote before {@code olderThan}.
   */
  public static List<String> removeAll(Call call, OpenTable table, Instant olderThan) {
    List<String> folders = ownFolders(call, table);
    OrphanSweep sweep = new OrphanSweep(call, table, PathMatching.DEFAULT, Mismatch.ERROR, 1);
    List<String> removed = new ArrayList<>();
    sweep.remove(Candidates.listed(call, table.storage(), folders, olderThan), removed::add);
    return removed;
  }

  /** All of a table's folders. Refuses if one may hold files that are somebody else's. */
  public static List<String> ownFolders(Call call, OpenTable table) {
    List<String> folders = SharedFiles.foldersOf(table.metadata());
    folders.forEach(
        new OrphanSweep(call, table, PathMatching.DEFAULT, Mismatch.ERROR, 1)::requireOwn);
    return folders;
  }

  /** Refuses a folder in which a file that this table does not know may be somebody else's. */
  void requireOwn(String folder) {
    Catalog catalog = call.catalog().catalog();
    String home = table.metadata().location();
    if (Locations.contains(folder, home) && !Locations.contains(home, folder)) {
      throw OrphanErrors.holdsMore(table, folder, "more than the table's own folder");
    }
    if (catalog
        .options()
        .warehouse()
        .filter(root -> Locations.contains(folder, root))
        .isPresent()) {
      throw OrphanErrors.holdsMore(table, folder, "the catalog's warehouse");
    }
    SharedFiles.requireSoleOwner(catalog, table.table(), "remove orphan files of", List.of(folder));
  }

  void remove(JavaRDD<String> candidates, Consumer<String> removed) {
    for (int attempt = 1; ; attempt++) {
      Table version = latest();
      JavaPairRDD<String, String> unmatched;
      Set<String> spared;
      try {
        KnownFiles known = KnownFiles.of(version);
        unmatched = unmatched(candidates, known);
        requireNoMismatch(unmatched);
        // A commit since may have taken in old files, as add_files does.
        spared =
            KnownFiles.of(latest())
                .beyond(known)
                .map(file -> matching.keyOf(file).path())
                .collect(Collectors.toSet());
      } catch (Exception failure) {
        // An expiry may have deleted manifests of the version that was being read.
        boolean moved = !Objects.equals(latest().metadataLocation(), version.metadataLocation());
        if (isFileLost(failure) && moved && attempt < MAX_ATTEMPTS) {
          continue;
        }
        throw failure;
      }
      delete(unmatched, spared, removed);
      return;
    }
  }

  /** Each candidate that is not known in its own store, with the store in which it is, if any. */
  private JavaPairRDD<String, String> unmatched(JavaRDD<String> candidates, KnownFiles known) {
    PathMatching paths = matching;
    JavaPairRDD<String, String> storesByPath =
        known
            .spread(call)
            .map(paths::keyOf)
            .mapToPair(key -> new Tuple2<>(key.path(), key.store()));
    return candidates
        .mapToPair(location -> new Tuple2<>(paths.keyOf(location).path(), location))
        .cogroup(storesByPath, known.tasks(call))
        .values()
        .flatMapToPair(
            same ->
                Streams.stream(same._1())
                    .distinct()
                    .filter(
                        location -> !Iterables.contains(same._2(), paths.keyOf(location).store()))
                    .map(location -> new Tuple2<>(location, Iterables.getFirst(same._2(), UNKNOWN)))
                    .iterator());
  }

  /** Runs the job in every mode, so that a manifest that cannot be read stops the sweep here. */
  private void requireNoMismatch(JavaPairRDD<String, String> unmatched) {
    List<Tuple2<String, String>> conflicts =
        call.step(
            "finding the orphan files of " + table,
            () -> unmatched.filter(file -> !file._2().equals(UNKNOWN)).take(1));
    if (mismatch == Mismatch.ERROR && !conflicts.isEmpty()) {
      throw OrphanErrors.prefixMismatch(conflicts.get(0)._1(), conflicts.get(0)._2());
    }
  }

  private void delete(
      JavaPairRDD<String, String> unmatched, Set<String> spared, Consumer<String> removed) {
    boolean takesMismatched = mismatch == Mismatch.DELETE;
    JavaRDD<String> orphans =
        unmatched.filter(file -> takesMismatched || file._2().equals(UNKNOWN)).keys();
    call.step(
        "deleting the orphan files of " + table,
        () -> {
          Iterators.partition(
                  Iterators.filter(
                      orphans.toLocalIterator(),
                      file -> !spared.contains(matching.keyOf(file).path())),
                  BATCH)
              .forEachRemaining(batch -> deleteBatch(batch).forEach(removed));
          return orphans;
        });
  }

  /** Returns those that are gone. The store logs why any other is not. */
  private List<String> deleteBatch(List<String> batch) {
    Set<String> failed = new HashSet<>();
    if (!call.isDryRun()) {
      List<List<String>> shares = Lists.partition(batch, 1 + (batch.size() - 1) / threads);
      ParallelReads.map(shares, shares.size(), table.storage()::delete).forEach(failed::addAll);
    }
    return batch.stream().filter(file -> !failed.contains(file)).toList();
  }

  private Table latest() {
    Table latest = table.committer().latest();
    if (!Objects.equals(latest.metadata().tableUuid(), table.metadata().tableUuid())) {
      throw OrphanErrors.tableReplaced(table);
    }
    return latest;
  }

  /** Spark wraps what a task throws. */
  private static boolean isFileLost(Exception failure) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(
            cause -> cause instanceof SeracException e && e.code() == ErrorCode.FILE_NOT_FOUND);
  }
}
