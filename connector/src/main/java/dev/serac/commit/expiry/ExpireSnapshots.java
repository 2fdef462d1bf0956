package dev.serac.commit.expiry;

import static dev.serac.format.properties.TableProperties.MAX_REF_AGE_MS;
import static dev.serac.format.properties.TableProperties.MAX_SNAPSHOT_AGE_MS;
import static dev.serac.format.properties.TableProperties.MIN_SNAPSHOTS_TO_KEEP;
import static java.util.Objects.requireNonNullElseGet;

import dev.serac.commit.MetadataChange;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Snapshot;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Removes from the metadata the references and snapshots that the retention policy lets go. A
 * branch's own settings come first, then those given here, then the table's properties.
 *
 * @param snapshotIds to remove whatever their age
 */
public record ExpireSnapshots(
    long nowMillis,
    @Nullable Long olderThanMillis,
    @Nullable Integer retainLast,
    Set<Long> snapshotIds)
    implements MetadataChange {

  /** As the table's properties and its references say. */
  public static ExpireSnapshots byPolicy(long nowMillis) {
    return new ExpireSnapshots(nowMillis, null, null, Set.of());
  }

  @Override
  public List<Update> updatesTo(TableMetadata base) {
    long cutoff =
        requireNonNullElseGet(
            olderThanMillis, () -> nowMillis - MAX_SNAPSHOT_AGE_MS.in(base.properties()));
    List<Update> updates = new ArrayList<>();
    Set<Long> kept = new HashSet<>();
    Set<Long> onBranches = new HashSet<>();
    for (Map.Entry<String, SnapshotRef> named : base.refs().entrySet()) {
      SnapshotRef ref = named.getValue();
      if (hasExpired(base, named.getKey(), ref)) {
        updates.add(new Update.RemoveSnapshotRef(named.getKey()));
        continue;
      }
      if (snapshotIds.contains(ref.snapshotId())) {
        throw stillReferenced(named.getKey(), ref);
      }
      kept.add(ref.snapshotId());
      if (ref.isBranch()) {
        List<Snapshot> line = base.ancestry(ref.snapshotId());
        line.forEach(snapshot -> onBranches.add(snapshot.snapshotId()));
        keptOf(line, ref, base, cutoff).forEach(snapshot -> kept.add(snapshot.snapshotId()));
      }
    }
    // A snapshot on no branch, such as a staged one, may yet be published: it goes by age alone.
    base.snapshots().values().stream()
        .filter(each -> !onBranches.contains(each.snapshotId()) && each.timestampMillis() >= cutoff)
        .forEach(each -> kept.add(each.snapshotId()));
    List<Long> expired =
        base.snapshots().keySet().stream()
            .filter(id -> !kept.contains(id) || snapshotIds.contains(id))
            .toList();
    if (!expired.isEmpty()) {
      updates.add(new Update.RemoveSnapshots(expired));
    }
    return updates;
  }

  private boolean hasExpired(TableMetadata table, String name, SnapshotRef ref) {
    long maxAge =
        requireNonNullElseGet(ref.maxRefAgeMillis(), () -> MAX_REF_AGE_MS.in(table.properties()));
    return !name.equals(SnapshotRef.MAIN)
        && table.head(name).filter(head -> nowMillis - head.timestampMillis() <= maxAge).isEmpty();
  }

  private List<Snapshot> keptOf(
      List<Snapshot> newestFirst, SnapshotRef branch, TableMetadata table, long cutoff) {
    Integer given = branch.minSnapshotsToKeep() == null ? retainLast : branch.minSnapshotsToKeep();
    int atLeast = requireNonNullElseGet(given, () -> MIN_SNAPSHOTS_TO_KEEP.in(table.properties()));
    long since =
        branch.maxSnapshotAgeMillis() == null ? cutoff : nowMillis - branch.maxSnapshotAgeMillis();
    int count = 0;
    while (count < newestFirst.size()
        && (count < atLeast || newestFirst.get(count).timestampMillis() >= since)) {
      count++;
    }
    return newestFirst.subList(0, count);
  }

  private static SeracException stillReferenced(String name, SnapshotRef ref) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot expire snapshot %d: it is still referenced by %s. Move or drop that reference first."
            .formatted(ref.snapshotId(), name));
  }
}
