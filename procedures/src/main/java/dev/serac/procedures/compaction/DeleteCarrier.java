package dev.serac.procedures.compaction;

import dev.serac.format.DataFile;
import dev.serac.format.DataFile.Content;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.FileTask;
import dev.serac.scan.VectorFiles.Vector;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.files.TaskFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Moves the position deletes that were committed during a rewrite over to its output. That takes
 * far less time than the rewrite, so a compaction lands even beside a steady stream of MERGEs.
 */
record DeleteCarrier(TaskReaders readers, Masker masker) implements FileJobs.Task<Rewrite> {
  static DeleteCarrier of(OpenTable table) {
    return new DeleteCarrier(
        TaskReaders.of(table, Schema.of(ReservedFields.POSITION)),
        Masker.of(table, Long.MAX_VALUE));
  }

  /**
   * The rewrite with its inputs' newest position deletes, still to be {@linkplain #write carried}.
   * Empty if it cannot be saved that way.
   *
   * @param live the files of the newest snapshot, by location
   */
  static Optional<Rewrite> refreshed(Rewrite stale, Map<String, FileTask> live) {
    List<FileTask> current = new ArrayList<>();
    boolean anyNew = false;
    for (FileTask seen : stale.current()) {
      FileTask now = live.get(seen.file().location());
      if (now == null || deletedCount(now) < deletedCount(seen)) {
        return Optional.empty();
      }
      List<ManifestEntry> positional = of(Content.POSITION_DELETES, now).toList();
      anyNew |= !keys(positional.stream()).equals(keys(of(Content.POSITION_DELETES, seen)));
      // Newer equality deletes are left out, for the commit to judge.
      current.add(
          new FileTask(
              now.data(),
              Stream.concat(positional.stream(), of(Content.EQUALITY_DELETES, seen)).toList(),
              false));
    }
    return stale.keepsOrder() && anyNew
        ? Optional.of(
            new Rewrite(stale.inputs(), stale.outputs(), true, stale.cost(), current, List.of()))
        : Optional.empty();
  }

  @Override
  public List<DataFile> write(Rewrite rewrite, TaskFiles files) {
    return masker.write(byOutput(newlyDeleted(rewrite), rewrite.outputs()), files);
  }

  /** Positions among all the rows that were copied. */
  private PositionSet newlyDeleted(Rewrite rewrite) {
    PositionSet moved = new PositionSet();
    long offset = 0;
    for (int i = 0; i < rewrite.inputs().size(); i++) {
      FileTask input = rewrite.inputs().get(i);
      PositionSet skipped = readers.deletedPositions(input);
      PositionSet fresh = readers.deletedPositions(rewrite.current().get(i));
      long deletedNow = fresh.cardinality();
      fresh.removeAll(skipped);
      if (deletedNow - fresh.cardinality() != skipped.cardinality()) {
        throw CompactionErrors.rowsCameBack(input.file().location());
      }
      long start = offset;
      fresh.forEach(position -> moved.add(start + position - skipped.countInRange(0, position)));
      offset += input.file().recordCount() - skipped.cardinality();
    }
    long copied = rewrite.outputs().stream().mapToLong(DataFile::recordCount).sum();
    if (offset != copied) {
      throw new IllegalStateException("Copied " + copied + " rows of " + offset);
    }
    return moved;
  }

  private static List<Vector> byOutput(PositionSet positions, List<DataFile> outputs) {
    List<Vector> vectors = new ArrayList<>();
    PrimitiveIterator.OfLong ascending = positions.iterator();
    long start = 0;
    for (DataFile output : outputs) {
      PositionSet own = new PositionSet();
      for (long left = positions.countInRange(start, start + output.recordCount());
          left > 0;
          left--) {
        own.add(ascending.nextLong() - start);
      }
      vectors.add(new Vector(output, own));
      start += output.recordCount();
    }
    return vectors;
  }

  /** It falls after a rollback, which brings back rows that the output lacks. */
  private static long deletedCount(FileTask task) {
    return of(Content.POSITION_DELETES, task).mapToLong(entry -> entry.file().recordCount()).sum();
  }

  private static Stream<ManifestEntry> of(Content content, FileTask task) {
    return task.deletes().stream().filter(entry -> entry.file().content() == content);
  }

  private static Set<DataFile.Key> keys(Stream<ManifestEntry> entries) {
    return entries.map(entry -> entry.file().key()).collect(Collectors.toSet());
  }
}
