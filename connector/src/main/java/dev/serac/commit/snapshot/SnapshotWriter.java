package dev.serac.commit.snapshot;

import static dev.serac.format.properties.TableProperties.MANIFEST_MERGE_ENABLED;
import static dev.serac.format.properties.TableProperties.MANIFEST_MIN_COUNT_TO_MERGE;

import dev.serac.commit.CommitErrors;
import dev.serac.commit.NewManifests;
import dev.serac.commit.Workspace;
import dev.serac.format.DataFile;
import dev.serac.format.Operation;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.ManifestLists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Writes the manifests and the manifest list of the snapshot that follows a head. */
record SnapshotWriter(Head head, FileChanges files, Workspace workspace) {
  private static final long MAX_CLOCK_SKEW_MILLIS = TimeUnit.MINUTES.toMillis(1);

  /** {@code files} are the new ones that the snapshot refers to. */
  record Written(Snapshot snapshot, Set<String> files) {}

  Written write(
      List<DataFile> added,
      Removals removals,
      Operation operation,
      Map<String, String> ownSummary) {
    try (Uploads uploads = new Uploads()) {
      ManifestEditor editor = new ManifestEditor(head, workspace, uploads);
      List<DataFile> removed = new ArrayList<>();
      List<ManifestFile> manifests =
          new ArrayList<>(editor.listing(added, files.dataSequenceNumber()));
      files.newManifests().forEach(manifest -> manifests.add(claimed(manifest)));
      manifests.addAll(inherited(removals, editor, removed));
      manifests.sort(Comparator.comparing(ManifestFile::content));
      List<ManifestFile> listed = editor.merged(manifests, minCountToMerge());

      Map<String, String> summary =
          new SnapshotSummary(head, ownSummary)
              .of(files, added, removed, listed, workspace.snapshotId());
      Snapshot snapshot = writeList(listed, operation, summary);
      Set<String> needed = new HashSet<>(Set.of(String.valueOf(snapshot.manifestList())));
      listed.forEach(manifest -> needed.add(manifest.location()));
      added.forEach(file -> needed.add(file.location()));
      return new Written(snapshot, needed);
    } catch (RuntimeException failure) {
      workspace.forgetManifests();
      throw failure;
    }
  }

  private int minCountToMerge() {
    Map<String, String> properties = head.metadata().properties();
    if (files.mergesManifests()) {
      return 0;
    }
    return MANIFEST_MERGE_ENABLED.in(properties) && files.oldManifests().isEmpty()
        ? MANIFEST_MIN_COUNT_TO_MERGE.in(properties)
        : Integer.MAX_VALUE;
  }

  /** The head's manifests, of which only those that lose a file are written again. */
  private List<ManifestFile> inherited(
      Removals removals, ManifestEditor editor, List<DataFile> removed) {
    List<ManifestFile> kept = withoutSwapped();
    Iterator<NewManifests> copies =
        head.store()
            .inParallel(
                kept.stream().filter(removals::touch).toList(),
                manifest -> editor.without(manifest, removals.in(manifest)))
            .iterator();
    List<ManifestFile> manifests = new ArrayList<>();
    for (ManifestFile manifest : kept) {
      if (removals.touch(manifest)) {
        NewManifests copy = copies.next();
        manifests.addAll(copy.manifests());
        removed.addAll(copy.removed());
      } else {
        manifests.add(manifest);
      }
    }
    return manifests;
  }

  private List<ManifestFile> withoutSwapped() {
    Set<String> swapped =
        files.oldManifests().stream()
            .filter(ManifestFile::mayHaveLiveFiles)
            .map(ManifestFile::location)
            .collect(Collectors.toSet());
    List<ManifestFile> kept =
        head.manifests().stream()
            .filter(manifest -> !swapped.contains(manifest.location()))
            .toList();
    if (kept.size() + swapped.size() != head.manifests().size()) {
      throw CommitErrors.conflict(
          head.table(), "manifests to be rewritten have been replaced", null);
    }
    return kept;
  }

  /** A manifest that was written before its snapshot had an id. */
  private ManifestFile claimed(ManifestFile m) {
    return new ManifestFile(
        m.location(),
        m.lengthBytes(),
        m.specId(),
        m.content(),
        ManifestEntry.UNASSIGNED,
        m.minSequenceNumber(),
        workspace.snapshotId(),
        m.counts(),
        m.partitions(),
        m.keyMetadata(),
        null);
  }

  private Snapshot writeList(
      List<ManifestFile> manifests, Operation operation, Map<String, String> summary) {
    TableMetadata table = head.metadata();
    long sequenceNumber = table.formatVersion() == 1 ? 0 : table.lastSequenceNumber() + 1;
    Long firstRowId = table.formatVersion() >= 3 ? table.nextRowId() : null;
    ManifestLists.Assigned assigned = ManifestLists.assign(manifests, sequenceNumber, firstRowId);
    Snapshot parent = head.snapshot();
    Snapshot snapshot =
        new Snapshot(
            workspace.snapshotId(),
            parent == null ? null : parent.snapshotId(),
            sequenceNumber,
            timestampAfter(table.lastUpdatedMillis()),
            operation,
            summary,
            workspace.newManifestList(table),
            List.of(),
            table.currentSchemaId(),
            firstRowId,
            firstRowId == null ? null : assigned.addedRows(),
            Map.of());
    head.store().writeList(snapshot, assigned.manifests());
    return snapshot;
  }

  /** People order snapshots by time, so two never share one. A clock far ahead is not followed. */
  private static long timestampAfter(long previousMillis) {
    long now = System.currentTimeMillis();
    return previousMillis >= now && previousMillis - now < MAX_CLOCK_SKEW_MILLIS
        ? previousMillis + 1
        : now;
  }
}
