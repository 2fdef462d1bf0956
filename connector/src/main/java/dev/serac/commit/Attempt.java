package dev.serac.commit;

import dev.serac.catalog.Table;
import dev.serac.catalog.TableCommit;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * What was sent to the catalog for one table, and what a later version of the table says of it.
 *
 * @param base for a new table, what it starts as
 */
record Attempt(Table base, boolean creates, Proposal proposal) {
  /** From the weakest evidence to the strongest. */
  enum Fate {
    /** It has not landed, but a request that is still on its way may. */
    OPEN,
    /** The table has moved on, and the history that would tell is gone. */
    UNKNOWABLE,
    CANNOT_LAND,
    LANDED
  }

  boolean isEmpty() {
    return proposal.updates().isEmpty();
  }

  TableCommit toCommit() {
    return creates
        ? TableCommit.create(base.name(), proposal.updates())
        : TableCommit.of(base, proposal.updates());
  }

  /** Whether the evidence of landing cannot have come from another writer's commit. */
  boolean leavesItsOwnMark() {
    return creates || snapshot().isPresent();
  }

  Fate fateIn(Optional<Table> latest) {
    if (latest.isEmpty() || isEmpty()) {
      return Fate.OPEN;
    }
    TableMetadata now = latest.get().metadata();
    String uuid = base.metadata().tableUuid();
    if (uuid != null && !uuid.equals(now.tableUuid())) {
      // It may have landed in a table that was then renamed, and still needs the files.
      return creates ? Fate.CANNOT_LAND : Fate.UNKNOWABLE;
    }
    if (creates) {
      return Fate.LANDED;
    }
    if (Objects.equals(latest.get().metadataLocation(), base.metadataLocation())) {
      return Fate.OPEN;
    }
    return snapshot().map(ours -> fateOf(ours, now)).orElseGet(() -> fateByEffects(now));
  }

  private Optional<Snapshot> snapshot() {
    return proposal.updates().stream()
        .filter(Update.AddSnapshot.class::isInstance)
        .map(update -> ((Update.AddSnapshot) update).snapshot())
        .findFirst();
  }

  private Fate fateOf(Snapshot ours, TableMetadata now) {
    Optional<Snapshot> found = now.snapshot(ours.snapshotId());
    if (found.isPresent()) {
      boolean thisAttempt = Objects.equals(found.get().manifestList(), ours.manifestList());
      return thisAttempt ? Fate.LANDED : Fate.CANNOT_LAND;
    }
    Collection<Snapshot> all = now.snapshots().values();
    if (all.stream().anyMatch(other -> Objects.equals(other.parentId(), ours.snapshotId()))) {
      return Fate.LANDED;
    }
    if (ours.sequenceNumber() == 0) {
      return fateInFormat1(ours, now);
    }
    if (now.lastSequenceNumber() < ours.sequenceNumber()) {
      return Fate.OPEN;
    }
    boolean taken = all.stream().anyMatch(other -> other.sequenceNumber() == ours.sequenceNumber());
    return taken ? Fate.CANNOT_LAND : Fate.UNKNOWABLE;
  }

  /** Without sequence numbers, only the branch shows whether another snapshot took our place. */
  private Fate fateInFormat1(Snapshot ours, TableMetadata now) {
    Optional<String> branch =
        proposal.updates().stream()
            .filter(Update.SetSnapshotRef.class::isInstance)
            .map(Update.SetSnapshotRef.class::cast)
            .filter(move -> move.ref().snapshotId() == ours.snapshotId())
            .map(Update.SetSnapshotRef::name)
            .findFirst();
    if (branch.isEmpty() || now.ref(branch.get()).equals(base.metadata().ref(branch.get()))) {
      return Fate.OPEN;
    }
    boolean taken =
        now.ref(branch.get()).stream()
            .flatMap(head -> now.ancestry(head.snapshotId()).stream())
            .anyMatch(other -> Objects.equals(other.parentId(), ours.parentId()));
    return taken ? Fate.CANNOT_LAND : Fate.UNKNOWABLE;
  }

  /** Without a snapshot to look for, the parts of the metadata that it changes must tell. */
  private Fate fateByEffects(TableMetadata now) {
    TableMetadata before = base.metadata();
    TableMetadata after = Sequence.applied(before, proposal.updates());
    List<Function<TableMetadata, Object>> changed =
        parts(before, after).stream()
            .filter(part -> !part.apply(before).equals(part.apply(after)))
            .toList();
    if (changed.stream().allMatch(part -> part.apply(now).equals(part.apply(after)))) {
      return Fate.LANDED;
    }
    boolean untouched =
        changed.stream().allMatch(part -> part.apply(now).equals(part.apply(before)));
    return untouched ? Fate.OPEN : Fate.UNKNOWABLE;
  }

  private static List<Function<TableMetadata, Object>> parts(
      TableMetadata before, TableMetadata after) {
    List<Function<TableMetadata, Object>> parts =
        new ArrayList<>(
            List.of(
                TableMetadata::formatVersion,
                TableMetadata::location,
                TableMetadata::schema,
                TableMetadata::spec,
                TableMetadata::sortOrder,
                TableMetadata::statistics,
                TableMetadata::partitionStatistics,
                table -> table.schemas().keySet(),
                table -> table.specs().keySet()));
    for (TableMetadata version : List.of(before, after)) {
      for (String key : version.properties().keySet()) {
        parts.add(table -> Optional.ofNullable(table.properties().get(key)));
      }
      version.refs().keySet().forEach(name -> parts.add(table -> table.ref(name)));
    }
    before
        .snapshots()
        .keySet()
        .forEach(id -> parts.add(table -> table.snapshots().containsKey(id)));
    return parts;
  }
}
