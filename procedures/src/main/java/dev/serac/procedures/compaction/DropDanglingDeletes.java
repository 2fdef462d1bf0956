package dev.serac.procedures.compaction;

import dev.serac.catalog.Table;
import dev.serac.commit.Change;
import dev.serac.commit.Proposal;
import dev.serac.commit.Workspace;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.format.DataFile;
import dev.serac.format.Snapshot;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.ManifestStore;
import dev.serac.scan.TableScan;
import dev.serac.spark.write.SnapshotTarget;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Removes the delete files of a branch that apply to no data file. */
public record DropDanglingDeletes(String branch) implements Change {
  @Override
  public Proposal proposeOn(Table base, Workspace workspace) {
    List<ManifestEntry> dangling = in(base);
    return dangling.isEmpty()
        ? Proposal.NOTHING
        : SnapshotChange.builder()
            .branch(branch)
            .summary(SnapshotTarget.engineSummary())
            .remove(dangling)
            .rewrite()
            .build()
            .proposeOn(base, workspace);
  }

  public List<ManifestEntry> in(Table table) {
    Optional<Snapshot> head = table.metadata().head(branch);
    ManifestStore store = new ManifestStore(table);
    List<ManifestEntry> deletes =
        head.stream()
            .flatMap(snapshot -> store.manifests(snapshot).stream())
            .filter(manifest -> !manifest.isData())
            .flatMap(manifest -> store.streamEntries(manifest, MetricsProjection.none()))
            .filter(ManifestEntry::isLive)
            .toList();
    if (deletes.isEmpty()) {
      return deletes;
    }
    Set<DataFile.Key> inUse =
        TableScan.of(table).at(head.orElseThrow()).plan().tasks().stream()
            .flatMap(task -> task.deletes().stream())
            .map(entry -> entry.file().key())
            .collect(Collectors.toSet());
    return deletes.stream().filter(entry -> !inUse.contains(entry.file().key())).toList();
  }
}
