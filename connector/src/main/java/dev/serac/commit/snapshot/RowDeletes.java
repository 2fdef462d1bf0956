package dev.serac.commit.snapshot;

import dev.serac.commit.CommitErrors;
import dev.serac.commit.Workspace;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.DataFile;
import dev.serac.format.DataFile.Content;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.DeleteIndex;
import dev.serac.scan.FileTask;
import dev.serac.scan.VectorFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Squares the deletes that a change saw on the files it replaces or masks with those that the head
 * has on them. This compares states, so it needs no history.
 */
final class RowDeletes {
  private final Head head;
  private final FileChanges files;
  private final @Nullable Function<FileTask, PositionSet> positionReader;
  private final Map<String, DataFile> ourVectors = new HashMap<>();
  private final List<VectorFiles.Vector> mergedVectors = new ArrayList<>();

  RowDeletes(
      Head head, FileChanges files, @Nullable Function<FileTask, PositionSet> positionReader) {
    this.head = head;
    this.files = files;
    this.positionReader = positionReader;
  }

  /**
   * Fails on a conflict, and adds the deletes that new vectors supersede to the removals.
   *
   * @param moved whether the head may be another snapshot than the one that was read
   */
  void reconcile(boolean moved, Removals removals) {
    files.added().forEach(this::admit);
    if (files.replaced().isEmpty() && files.masked().isEmpty() && ourVectors.isEmpty()) {
      return;
    }
    List<ManifestEntry> live = moved ? head.deletesIn(partitions()) : List.of();
    DeleteIndex index = DeleteIndex.of(head.metadata(), live);
    if (moved) {
      files.replaced().forEach(task -> checkReplaced(task, index.deletesFor(task.data())));
    }
    List<ManifestEntry> superseded = new ArrayList<>();
    for (FileTask task : files.masked()) {
      List<ManifestEntry> now = moved ? index.deletesFor(task.data()) : task.deletes();
      checkMasked(task, now);
      if (ourVectors.containsKey(task.file().location())) {
        positional(now).stream()
            .filter(entry -> DeleteIndex.referencedDataFile(entry.file()).isPresent())
            .forEach(superseded::add);
      }
    }
    removals.addIfLive(superseded);
    for (ManifestEntry entry : live) {
      String target = entry.file().referencedDataFile();
      if (entry.file().isDeletionVector()
          && ourVectors.containsKey(target)
          && !removals.contains(entry)) {
        throw CommitErrors.conflict(
            head.table(), entry.snapshotId(), "also deleted rows of " + target);
      }
    }
  }

  /** The change's files, where its vectors have taken in those of other commits. */
  List<DataFile> filesToAdd(Workspace workspace) {
    if (mergedVectors.isEmpty()) {
      return files.added();
    }
    String location = workspace.newVectorFile(head.metadata());
    VectorFiles.write(head.table().storage(), location, mergedVectors)
        .forEach(merged -> ourVectors.put(target(merged), merged));
    return files.added().stream()
        .map(file -> file.isDeletionVector() ? ourVectors.getOrDefault(target(file), file) : file)
        .toList();
  }

  private void admit(DataFile file) {
    int formatVersion = head.metadata().formatVersion();
    if (!head.metadata().specs().containsKey(file.specId())) {
      throw CommitErrors.layoutChanged(head.table());
    }
    if (!file.isData() && formatVersion == 1) {
      throw CommitErrors.deletesInFormat1(head.table());
    }
    if (file.isDeletionVector()) {
      if (ourVectors.put(target(file), file) != null) {
        throw new IllegalArgumentException("Two vectors for " + file.referencedDataFile());
      }
    } else if (file.content() == Content.POSITION_DELETES && formatVersion >= 3) {
      throw CommitErrors.conflict(
          head.table(), "it was upgraded to format 3, which takes no position delete files", null);
    }
  }

  private Partitions partitions() {
    Stream<DataFile> touched =
        Stream.concat(files.replaced().stream(), files.masked().stream()).map(FileTask::file);
    return new Partitions(head.metadata(), Stream.concat(touched, ourVectors.values().stream()));
  }

  /** The copy of a file would bring back whatever was deleted from it meanwhile. */
  private void checkReplaced(FileTask task, List<ManifestEntry> now) {
    checkEqualityDeletes(task, now);
    List<ManifestEntry> before = positional(task.deletes());
    List<ManifestEntry> theirs = positional(now);
    if (!Removals.keys(before).equals(Removals.keys(theirs))
        && !positions(task, before, theirs).equals(positions(task, theirs, theirs))) {
      throw conflict(task, theirs);
    }
  }

  private void checkMasked(FileTask task, List<ManifestEntry> now) {
    checkEqualityDeletes(task, now);
    List<ManifestEntry> theirs = positional(now);
    if (Removals.keys(positional(task.deletes())).equals(Removals.keys(theirs))) {
      return;
    }
    PositionSet before = positions(task, positional(task.deletes()), theirs);
    PositionSet deleted = positions(task, theirs, theirs);
    PositionSet ours = positions(task, ourDeletesOf(task), theirs);
    ours.removeAll(before);
    before.removeAll(deleted);
    boolean rowsCameBack = !before.isEmpty();
    if (rowsCameBack || ours.intersects(deleted)) {
      throw conflict(task, theirs);
    }
    if (ourVectors.containsKey(task.file().location())) {
      ours.addAll(deleted);
      mergedVectors.add(new VectorFiles.Vector(task.file(), ours));
    }
  }

  private void checkEqualityDeletes(FileTask task, List<ManifestEntry> now) {
    List<ManifestEntry> seen = byEquality(task.deletes());
    Set<DataFile.Key> seenKeys = Removals.keys(seen);
    List<ManifestEntry> fresh =
        byEquality(now).stream()
            .filter(entry -> !seenKeys.contains(entry.file().key()) && !appliesToOutput(entry))
            .toList();
    if (!fresh.isEmpty() || !Removals.keys(now).containsAll(seenKeys)) {
      throw conflict(task, fresh);
    }
  }

  /** A rewrite that keeps its rows' age and partition leaves them subject to newer deletes. */
  private boolean appliesToOutput(ManifestEntry delete) {
    Long outputSequenceNumber = files.dataSequenceNumber();
    int specId = delete.file().specId();
    return outputSequenceNumber != null
        && outputSequenceNumber < delete.dataSequenceNumber()
        && (head.isUnpartitioned(specId)
            || files.added().stream().allMatch(f -> f.specId() == specId));
  }

  private List<ManifestEntry> ourDeletesOf(FileTask task) {
    String location = task.file().location();
    DataFile vector = ourVectors.get(location);
    long unassigned = ManifestEntry.UNASSIGNED;
    return (vector == null ? files.added() : List.of(vector))
        .stream()
            .filter(file -> file.content() == Content.POSITION_DELETES)
            .filter(file -> Partitions.Key.of(file).equals(Partitions.Key.of(task.file())))
            .filter(file -> DeleteIndex.referencedDataFile(file).orElse(location).equals(location))
            .map(
                file ->
                    new ManifestEntry(
                        ManifestEntry.Status.ADDED, 0, unassigned, unassigned, file, ""))
            .toList();
  }

  /** Where the positions cannot be read, nothing shows that {@code theirs} are other rows. */
  private PositionSet positions(
      FileTask task, List<ManifestEntry> deletes, List<ManifestEntry> theirs) {
    PositionSet all = new PositionSet();
    try {
      if (deletes.stream().allMatch(entry -> entry.file().isDeletionVector())) {
        deletes.forEach(
            entry -> all.addAll(VectorFiles.read(head.table().storage(), entry.file())));
      } else if (positionReader != null) {
        all.addAll(positionReader.apply(new FileTask(task.data(), deletes, false)));
      } else {
        throw conflict(task, theirs);
      }
    } catch (SeracException failure) {
      // Deletes that another commit superseded may have expired already.
      throw failure.code() == ErrorCode.FILE_NOT_FOUND ? conflict(task, theirs) : failure;
    }
    return all;
  }

  private SeracException conflict(FileTask task, List<ManifestEntry> theirs) {
    Set<DataFile.Key> seen = Removals.keys(task.deletes());
    String file = task.file().location();
    return theirs.stream()
        .filter(entry -> !seen.contains(entry.file().key()))
        .findFirst()
        .map(
            entry ->
                CommitErrors.conflict(
                    head.table(),
                    entry.snapshotId(),
                    "deleted or updated rows of " + file + " that this statement also changes"))
        .orElseGet(
            () ->
                CommitErrors.conflict(
                    head.table(), "deletes of " + file + " were rolled back", null));
  }

  private static String target(DataFile vector) {
    return Objects.requireNonNull(vector.referencedDataFile());
  }

  private static List<ManifestEntry> positional(List<ManifestEntry> deletes) {
    return deletes.stream().filter(e -> e.file().content() == Content.POSITION_DELETES).toList();
  }

  private static List<ManifestEntry> byEquality(List<ManifestEntry> deletes) {
    return deletes.stream().filter(e -> e.file().content() == Content.EQUALITY_DELETES).toList();
  }
}
