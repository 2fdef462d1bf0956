package dev.serac.commit.refs;

import dev.serac.catalog.Table;
import dev.serac.commit.Change;
import dev.serac.commit.Proposal;
import dev.serac.commit.Workspace;
import dev.serac.commit.snapshot.ConflictCheck;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.commit.snapshot.SnapshotFiles;
import dev.serac.format.DataFile;
import dev.serac.format.Operation;
import dev.serac.format.Snapshot;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.scan.ManifestStore;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Applies a snapshot's change to main, once. A child of main's head simply becomes the head;
 * otherwise only an append or a dynamic overwrite can be made again.
 */
public record CherryPick(long snapshotId) implements Change {
  public static final String WAP_ID = "wap.id";
  private static final String PUBLISHED_WAP_ID = "published-wap-id";
  private static final String SOURCE_SNAPSHOT_ID = "source-snapshot-id";

  /** Picks the one snapshot that was staged under this id. */
  public static CherryPick ofWapId(TableMetadata table, String wapId) {
    List<Long> staged =
        table.snapshots().values().stream()
            .filter(snapshot -> wapId.equals(snapshot.summary().get(WAP_ID)))
            .map(Snapshot::snapshotId)
            .toList();
    if (staged.size() != 1) {
      throw staged.isEmpty()
          ? RefErrors.unknownWapId(wapId)
          : RefErrors.ambiguousWapId(wapId, staged);
    }
    return new CherryPick(staged.get(0));
  }

  @Override
  public Proposal proposeOn(Table base, Workspace workspace) {
    TableMetadata table = base.metadata();
    Snapshot source = Refs.snapshot(table, snapshotId);
    Optional<Long> head = table.currentSnapshot().map(Snapshot::snapshotId);
    List<Snapshot> main = head.map(table::ancestry).orElse(List.of());
    refuseRepeat(source, main);
    if (head.equals(Optional.ofNullable(source.parentId()))) {
      return Proposal.of(Refs.move(table, SnapshotRef.MAIN, snapshotId));
    }
    SnapshotChange.Builder change =
        SnapshotChange.builder().summary(SOURCE_SNAPSHOT_ID, Long.toString(snapshotId));
    wapId(source).ifPresent(id -> change.summary(PUBLISHED_WAP_ID, id));
    if (source.operation() == Operation.OVERWRITE
        && Boolean.parseBoolean(source.summary().get("replace-partitions"))) {
      Long parentId = source.parentId();
      if (parentId != null && main.stream().noneMatch(each -> each.snapshotId() == parentId)) {
        throw RefErrors.overwriteOfAnotherLine(snapshotId, parentId);
      }
      change
          .replacePartitions()
          .readAt(parentId == null ? null : Refs.snapshot(table, parentId))
          .check(
              ConflictCheck.noNewRowsInReplacedPartitions(),
              ConflictCheck.noNewDeletesInReplacedPartitions());
    } else if (source.operation() != Operation.APPEND) {
      throw RefErrors.cannotPick(source);
    }
    List<DataFile> added =
        SnapshotFiles.changedBy(new ManifestStore(base), source, ManifestFile::isData).stream()
            .filter(ManifestEntry::isLive)
            .map(entry -> entry.file().toBuilder().firstRowId(null).build())
            .toList();
    return change.adopt(added).build().proposeOn(base, workspace);
  }

  private void refuseRepeat(Snapshot source, List<Snapshot> main) {
    for (Snapshot ancestor : main) {
      String published = wapId(ancestor).orElse(ancestor.summary().get(PUBLISHED_WAP_ID));
      if (published != null && wapId(source).equals(Optional.of(published))) {
        throw RefErrors.wapIdPublished(published, snapshotId, ancestor.snapshotId());
      }
      if (ancestor.snapshotId() == snapshotId
          || Objects.equals(
              ancestor.summary().get(SOURCE_SNAPSHOT_ID), Long.toString(snapshotId))) {
        throw RefErrors.alreadyPicked(snapshotId, ancestor.snapshotId());
      }
    }
  }

  private static Optional<String> wapId(Snapshot snapshot) {
    return Optional.ofNullable(snapshot.summary().get(WAP_ID)).filter(id -> !id.isEmpty());
  }
}
