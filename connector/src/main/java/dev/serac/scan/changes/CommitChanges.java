package dev.serac.scan.changes;

import dev.serac.catalog.Table;
import dev.serac.expression.Expression;
import dev.serac.expression.FileMatcher;
import dev.serac.format.DataFile;
import dev.serac.format.Snapshot;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestEntry.Status;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.DeleteIndex;
import dev.serac.scan.FileTask;
import dev.serac.scan.ManifestStore;
import dev.serac.scan.changes.ChangeTask.Commit;
import dev.serac.scan.changes.ChangeTask.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds the files whose rows a commit changed. It needs only the commit's own manifests, which mark
 * what it added and removed. Tasks come in the order of the manifest list and of the entries, which
 * never changes, so a stream can keep its place in them as a number.
 */
public final class CommitChanges {
  private final Table table;
  private final ManifestStore store;
  private final FileMatcher matcher;

  public CommitChanges(Table table) {
    this(table, Expression.TRUE);
  }

  /** Leaves out files in which no row can match the filter. */
  public CommitChanges(Table table, Expression filter) {
    this.table = table;
    this.store = new ManifestStore(table);
    this.matcher = new FileMatcher(table.metadata(), filter);
  }

  /** Added files, removed files, and files that gained or lost deletes. */
  public List<ChangeTask> of(Snapshot snapshot, int ordinal) {
    if (hasLostItsPast(snapshot)) {
      throw ChangeErrors.removedFilesExpired(table, snapshot);
    }
    Commit commit = new Commit(ordinal, snapshot.snapshotId());
    if (!changesDeletes(snapshot) && !removesFiles(snapshot)) {
      return appended(snapshot, ordinal);
    }
    Deletes deletes = deletesAround(snapshot);
    MetricsProjection keys = deletes.before().dataMetrics().plus(deletes.after().dataMetrics());
    // New deletes can touch a file of any age.
    List<ManifestFile> manifests =
        changesDeletes(snapshot) ? store.manifests(snapshot) : ownManifests(snapshot);
    List<ChangeTask> tasks = new ArrayList<>();
    for (ManifestEntry data : dataEntries(manifests, keys)) {
      if (is(Status.ADDED, data, snapshot)) {
        tasks.add(new ChangeTask(Kind.INSERT, commit, task(data, deletes.after()), null));
      } else if (is(Status.DELETED, data, snapshot)) {
        tasks.add(new ChangeTask(Kind.DELETE, commit, task(data, deletes.before()), null));
      } else if (data.isLive()) {
        tasks.addAll(masked(commit, task(data, deletes.before()), task(data, deletes.after())));
      }
    }
    return tasks;
  }

  /** The files of a snapshot that adds no deletes. Older deletes never apply to them. */
  List<ChangeTask> appended(Snapshot snapshot, int ordinal) {
    Commit commit = new Commit(ordinal, snapshot.snapshotId());
    return dataEntries(ownManifests(snapshot), MetricsProjection.none()).stream()
        .filter(data -> is(Status.ADDED, data, snapshot))
        .map(
            data -> new ChangeTask(Kind.INSERT, commit, new FileTask(data, List.of(), false), null))
        .toList();
  }

  /** Every row that the table holds at a snapshot, as if that snapshot had inserted it. */
  List<ChangeTask> everythingIn(Snapshot snapshot, int ordinal) {
    Commit commit = new Commit(ordinal, snapshot.snapshotId());
    DeleteIndex deletes = deletesAround(snapshot).after();
    return dataEntries(store.manifests(snapshot), deletes.dataMetrics()).stream()
        .filter(ManifestEntry::isLive)
        .map(data -> new ChangeTask(Kind.INSERT, commit, task(data, deletes), null))
        .toList();
  }

  boolean changesFiles(Snapshot snapshot) {
    return anyOwnManifest(snapshot, CommitChanges::hasChanges);
  }

  /** Expiry of a snapshot deletes the files that its child removed, and their rows with them. */
  boolean hasLostItsPast(Snapshot snapshot) {
    Long parentId = snapshot.parentId();
    return parentId != null
        && table.metadata().snapshot(parentId).isEmpty()
        && removesFiles(snapshot);
  }

  private record Deletes(DeleteIndex before, DeleteIndex after) {}

  private Deletes deletesAround(Snapshot snapshot) {
    List<ManifestFile> manifests =
        store.manifests(snapshot).stream()
            .filter(manifest -> !manifest.isData() && matcher.mightMatch(manifest))
            .toList();
    List<ManifestEntry> before = new ArrayList<>();
    List<ManifestEntry> after = new ArrayList<>();
    for (ManifestEntry entry : entries(manifests, MetricsProjection.all())) {
      if (entry.isLive()) {
        after.add(entry);
      }
      if (entry.isLive()
          ? !is(Status.ADDED, entry, snapshot)
          : is(Status.DELETED, entry, snapshot)) {
        before.add(asExisting(entry));
      }
    }
    return new Deletes(
        DeleteIndex.of(table.metadata(), before), DeleteIndex.of(table.metadata(), after));
  }

  private static List<ChangeTask> masked(Commit commit, FileTask before, FileTask after) {
    List<DataFile> gained = deletesOnlyIn(after, before);
    List<DataFile> lost = deletesOnlyIn(before, after);
    List<ChangeTask> tasks = new ArrayList<>();
    if (!gained.isEmpty()) {
      tasks.add(new ChangeTask(Kind.DELETE, commit, before, after));
    }
    // A vector must hold all the position deletes that it replaces, so those bring no row back.
    boolean superseded =
        gained.stream().anyMatch(DataFile::isDeletionVector)
            && lost.stream().allMatch(file -> file.content() == DataFile.Content.POSITION_DELETES);
    if (!lost.isEmpty() && !superseded) {
      tasks.add(new ChangeTask(Kind.INSERT, commit, after, before));
    }
    return tasks;
  }

  private static List<DataFile> deletesOnlyIn(FileTask task, FileTask other) {
    Set<DataFile.Key> others =
        other.deletes().stream().map(entry -> entry.file().key()).collect(Collectors.toSet());
    return task.deletes().stream()
        .map(ManifestEntry::file)
        .filter(file -> !others.contains(file.key()))
        .toList();
  }

  private List<ManifestEntry> dataEntries(List<ManifestFile> manifests, MetricsProjection keys) {
    List<ManifestFile> wanted =
        manifests.stream()
            .filter(manifest -> manifest.isData() && matcher.mightMatch(manifest))
            .toList();
    return entries(wanted, matcher.metrics().plus(keys)).stream()
        .filter(entry -> matcher.mightMatch(entry.file()))
        .toList();
  }

  private List<ManifestEntry> entries(List<ManifestFile> manifests, MetricsProjection metrics) {
    return store.inParallel(manifests, manifest -> store.entries(manifest, metrics)).stream()
        .flatMap(List::stream)
        .toList();
  }

  private boolean changesDeletes(Snapshot snapshot) {
    return anyOwnManifest(snapshot, manifest -> !manifest.isData() && hasChanges(manifest));
  }

  boolean removesFiles(Snapshot snapshot) {
    return anyOwnManifest(snapshot, manifest -> manifest.knownCounts().deletedFiles() > 0);
  }

  private boolean anyOwnManifest(Snapshot snapshot, Predicate<ManifestFile> test) {
    return ownManifests(snapshot).stream().anyMatch(test);
  }

  private List<ManifestFile> ownManifests(Snapshot snapshot) {
    return store.manifests(snapshot).stream()
        .filter(manifest -> manifest.addedSnapshotId() == snapshot.snapshotId())
        .toList();
  }

  private static boolean hasChanges(ManifestFile manifest) {
    return manifest.knownCounts().addedFiles() > 0 || manifest.knownCounts().deletedFiles() > 0;
  }

  private static boolean is(Status status, ManifestEntry entry, Snapshot snapshot) {
    return entry.status() == status && entry.snapshotId() == snapshot.snapshotId();
  }

  private static FileTask task(ManifestEntry data, DeleteIndex deletes) {
    return new FileTask(data, deletes.deletesFor(data), false);
  }

  private static ManifestEntry asExisting(ManifestEntry entry) {
    return new ManifestEntry(
        Status.EXISTING,
        entry.snapshotId(),
        entry.dataSequenceNumber(),
        entry.fileSequenceNumber(),
        entry.file(),
        entry.manifestLocation());
  }
}
