package dev.serac.commit.snapshot;

import dev.serac.commit.CommitErrors;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.expression.Expression;
import dev.serac.expression.FileMatcher;
import dev.serac.format.DataFile;
import dev.serac.format.Operation;
import dev.serac.format.Snapshot;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.DeleteIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a branch's rows have changed since a statement read it.
 *
 * <p>Where the snapshots in between are all there, they are read one by one, and compactions are
 * passed over. After a rollback or an expiry the two states are compared instead, and then every
 * file that differs counts as changed rows.
 */
public final class ConcurrentCommits {
  /** The files that may hold the rows in question. */
  record Scope(String description, Predicate<DataFile> includes, MetricsProjection metrics) {}

  private record Event(long snapshotId, DataFile file, boolean bringsRows) {}

  private final Head head;
  private final @Nullable Snapshot read;
  private final FileChanges ours;
  private @Nullable List<Event> events;

  ConcurrentCommits(Head head, @Nullable Snapshot read, FileChanges ours) {
    this.head = head;
    this.read = read;
    this.ours = ours;
  }

  Scope matching(Expression filter) {
    FileMatcher matcher = new FileMatcher(head.metadata(), filter);
    return new Scope(
        "that this statement could have matched", matcher::mightMatch, matcher.metrics());
  }

  Scope replacedPartitions() {
    Partitions partitions = new Partitions(head.metadata(), ours.added().stream());
    boolean all = partitions.spanTable();
    return new Scope(
        "in a partition that this statement replaces",
        file ->
            all
                || partitions.contains(file)
                || (!file.isData() && head.isUnpartitioned(file.specId())),
        MetricsProjection.none());
  }

  void refuseRollback() {
    if (snapshotsSinceRead().isEmpty()) {
      throw CommitErrors.conflict(
          head.table(), "the branch no longer descends from the snapshot that was read", null);
    }
  }

  void refuseNewRows(Scope scope) {
    for (Event event : events()) {
      if (event.bringsRows() && scope.includes().test(event.file())) {
        throw conflict(event, "added", scope);
      }
    }
  }

  void refuseNewDeletes(Scope scope) {
    List<Event> suspects =
        events().stream()
            .filter(event -> !event.bringsRows() && scope.includes().test(event.file()))
            .toList();
    // Position deletes carry no metrics of their rows, but the data file that they name does.
    Set<String> targets =
        suspects.stream().flatMap(e -> target(e).stream()).collect(Collectors.toSet());
    Partitions partitions =
        new Partitions(
            head.metadata(), suspects.stream().filter(e -> target(e).isPresent()).map(Event::file));
    Set<String> outOfScope =
        head
            .liveEntries(
                manifest -> manifest.isData() && partitions.mightBeIn(manifest),
                scope.metrics(),
                entry ->
                    targets.contains(entry.file().location())
                        && !scope.includes().test(entry.file()))
            .stream()
            .map(entry -> entry.file().location())
            .collect(Collectors.toSet());
    for (Event event : suspects) {
      if (target(event).filter(outOfScope::contains).isEmpty()) {
        throw conflict(event, "deleted or updated", scope);
      }
    }
  }

  private static Optional<String> target(Event event) {
    return DeleteIndex.referencedDataFile(event.file());
  }

  private SeracException conflict(Event event, String verb, Scope scope) {
    return CommitErrors.conflict(
        head.table(),
        event.snapshotId(),
        "%s rows %s (%s)".formatted(verb, scope.description(), event.file().location()));
  }

  private List<Event> events() {
    if (events == null) {
      events = snapshotsSinceRead().map(this::eventsOf).orElseGet(this::differences);
    }
    return events;
  }

  private Optional<List<Snapshot>> snapshotsSinceRead() {
    Snapshot newest = head.snapshot();
    Long readId = read == null ? null : read.snapshotId();
    if (newest == null || (read != null && wasMadeAgain(read))) {
      return Optional.empty();
    }
    List<Snapshot> line = head.metadata().ancestry(newest.snapshotId());
    for (int i = 0; i < line.size(); i++) {
      if (Objects.equals(line.get(i).parentId(), readId)) {
        return Optional.of(line.subList(0, i + 1));
      }
    }
    return Optional.empty();
  }

  private boolean wasMadeAgain(Snapshot staged) {
    return head.metadata()
        .snapshot(staged.snapshotId())
        .filter(now -> !Head.isSame(now, staged))
        .isPresent();
  }

  private List<Event> eventsOf(List<Snapshot> snapshots) {
    return snapshots.stream()
        .filter(snapshot -> snapshot.operation() != Operation.REPLACE)
        .flatMap(
            snapshot -> SnapshotFiles.changedBy(head.store(), snapshot, manifest -> true).stream())
        // A commit removes a delete file only when it is superseded or has nothing left to delete.
        .filter(entry -> entry.isLive() || entry.file().isData())
        .map(e -> new Event(e.snapshotId(), e.file(), e.isLive() && e.file().isData()))
        .toList();
  }

  private List<Event> differences() {
    Head then;
    List<ManifestEntry> before;
    try {
      then = Head.at(head.table(), read);
      before = entriesOnlyIn(then, head);
    } catch (SeracException failure) {
      if (failure.code() != ErrorCode.FILE_NOT_FOUND) {
        throw failure;
      }
      throw CommitErrors.conflict(
          head.table(), "the snapshot that this statement read has expired since", failure);
    }
    List<ManifestEntry> after = entriesOnlyIn(head, then);
    Snapshot blamed = Objects.requireNonNull(head.snapshot() == null ? read : head.snapshot());
    List<Event> differences = new ArrayList<>();
    for (ManifestEntry entry : without(after, before)) {
      differences.add(new Event(entry.snapshotId(), entry.file(), entry.file().isData()));
    }
    for (ManifestEntry entry : without(before, after)) {
      differences.add(new Event(blamed.snapshotId(), entry.file(), !entry.file().isData()));
    }
    return differences;
  }

  private static List<ManifestEntry> entriesOnlyIn(Head one, Head other) {
    Set<String> shared =
        other.manifests().stream().map(ManifestFile::location).collect(Collectors.toSet());
    return one.liveEntries(
        manifest -> !shared.contains(manifest.location()), MetricsProjection.all(), entry -> true);
  }

  private static List<ManifestEntry> without(
      List<ManifestEntry> entries, List<ManifestEntry> others) {
    Set<DataFile.Key> keys = Removals.keys(others);
    return entries.stream().filter(entry -> !keys.contains(entry.file().key())).toList();
  }
}
