package dev.serac.procedures.erase;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.serac.format.Snapshot;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.ManifestLists;
import dev.serac.scan.ManifestStore;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.SnapshotTarget;
import dev.serac.storage.Locations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Drops the traced snapshots, and gives cleaned ones to the branches, tags and staged writes that
 * had them. A cleaned snapshot's parent is its nearest ancestor that stays or is cleaned too, so a
 * writer or a stream that started from a dropped snapshot finds no history, and fails.
 */
final class CleanHistory {
  private static final String WAP_ID = "wap.id";

  /** Streaming writers search a branch's summaries for their last commit. */
  private static final List<String> PROGRESS_PREFIXES =
      List.of("spark.sql.streaming.", "flink.", "kafka.connect.");

  private final OpenTable table;
  private final TableMetadata metadata;
  private final Meanings meanings;
  private final Traces traces;
  private final Set<Long> dropped;
  private final Set<Long> staged;
  private final Set<String> written;
  private final Map<Long, Snapshot> cleaned = new HashMap<>();
  private long lastSequenceNumber;
  private long nextRowId;
  private long lastMillis;

  /** The locations of new files are added to {@code written}. */
  CleanHistory(OpenTable table, Meanings meanings, Traces traces, Set<String> written) {
    this.table = table;
    this.metadata = table.metadata();
    this.meanings = meanings;
    this.traces = traces;
    this.dropped = Set.copyOf(Lists.transform(traces.snapshots(), Snapshot::snapshotId));
    this.staged = awaitingPublication();
    this.written = written;
    this.lastSequenceNumber = metadata.lastSequenceNumber();
    this.nextRowId = metadata.nextRowId();
    this.lastMillis = metadata.lastUpdatedMillis();
  }

  List<String> movedRefs() {
    return metadata.refs().entrySet().stream()
        .filter(ref -> dropped.contains(ref.getValue().snapshotId()))
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  /** The snapshots to clean, parents first. A staged write is a difference from its parent. */
  List<Snapshot> needed() {
    Set<Snapshot> wanted = new HashSet<>();
    metadata.refs().values().forEach(ref -> wanted.add(shownBy(ref)));
    staged.forEach(id -> metadata.ancestry(id).stream().limit(2).forEach(wanted::add));
    return traces.snapshots().stream()
        .flatMap(snapshot -> Stream.of(snapshot, meanings.asBranchHead(snapshot)).distinct())
        .filter(wanted::contains)
        .sorted(Comparator.comparingLong(Snapshot::sequenceNumber))
        .toList();
  }

  /** Writes the manifests and manifest lists that the updates refer to. */
  List<Update> updates(Function<Snapshot, Cleaner.Swap> swaps) {
    List<Update> updates = new ArrayList<>();
    Map<Snapshot, Snapshot> replacements = new HashMap<>();
    for (Snapshot old : needed()) {
      Snapshot clean = write(old, swaps.apply(old));
      cleaned.put(old.snapshotId(), clean);
      replacements.put(old, clean);
      updates.add(new Update.AddSnapshot(clean));
    }
    metadata
        .refs()
        .forEach(
            (name, ref) -> {
              Snapshot clean = replacements.get(shownBy(ref));
              if (clean != null) {
                updates.add(new Update.SetSnapshotRef(name, ref.movedTo(clean.snapshotId())));
              }
            });
    if (!dropped.isEmpty()) {
      updates.add(new Update.RemoveSnapshots(dropped.stream().sorted().toList()));
    }
    return updates;
  }

  private Snapshot shownBy(SnapshotRef ref) {
    Snapshot snapshot = metadata.snapshot(ref.snapshotId()).orElseThrow();
    return ref.isBranch() ? meanings.asBranchHead(snapshot) : snapshot;
  }

  private Snapshot write(Snapshot old, Cleaner.Swap swap) {
    UUID unique = UUID.randomUUID();
    long id = (unique.getMostSignificantBits() ^ unique.getLeastSignificantBits()) & Long.MAX_VALUE;
    Snapshot parent = newParent(old);
    CleanManifests writer = new CleanManifests(table.table(), id, written);
    List<ManifestFile> manifests = writer.write(old, swap, parent);

    long sequenceNumber = metadata.formatVersion() == 1 ? 0 : ++lastSequenceNumber;
    Long firstRowId = metadata.formatVersion() >= 3 ? nextRowId : null;
    ManifestLists.Assigned assigned = ManifestLists.assign(manifests, sequenceNumber, firstRowId);
    nextRowId += assigned.addedRows();
    lastMillis = Math.max(lastMillis + 1, System.currentTimeMillis());
    Map<String, String> summary = inheritedSummary(old);
    summary.putAll(writer.counts());
    String list =
        Locations.join(metadata.metadataFolder(), "snap-" + id + "-1-" + unique + ".avro");
    written.add(list);
    Snapshot clean =
        new Snapshot(
            id,
            parent == null ? null : parent.snapshotId(),
            sequenceNumber,
            lastMillis,
            writer.operation(),
            summary,
            list,
            List.of(),
            metadata.schemaOf(old).schemaId(),
            firstRowId,
            firstRowId == null ? null : assigned.addedRows(),
            Map.of());
    new ManifestStore(table.table()).writeList(clean, assigned.manifests());
    return clean;
  }

  private @Nullable Snapshot newParent(Snapshot old) {
    for (Snapshot ancestor : metadata.ancestry(old.snapshotId())) {
      if (!dropped.contains(ancestor.snapshotId())) {
        return ancestor;
      }
      if (cleaned.containsKey(ancestor.snapshotId())) {
        return cleaned.get(ancestor.snapshotId());
      }
    }
    return null;
  }

  /** Nothing else is taken over: a summary may name partitions, or hold anything a user put in. */
  private Map<String, String> inheritedSummary(Snapshot old) {
    Map<String, String> summary = new LinkedHashMap<>(SnapshotTarget.engineSummary());
    summary.put("serac.cleaned-snapshot-id", Long.toString(old.snapshotId()));
    if (staged.contains(old.snapshotId())) {
      summary.putAll(
          Maps.filterKeys(old.summary(), Set.of(WAP_ID, "replace-partitions")::contains));
      return summary;
    }
    for (String prefix : PROGRESS_PREFIXES) {
      metadata.ancestry(old.snapshotId()).stream()
          .map(ancestor -> Maps.filterKeys(ancestor.summary(), key -> key.startsWith(prefix)))
          .filter(progress -> !progress.isEmpty())
          .findFirst()
          .ifPresent(summary::putAll);
    }
    return summary;
  }

  /** One whose parent has expired is left out: nothing says any more what it changed. */
  private Set<Long> awaitingPublication() {
    Set<Long> onRefs = new HashSet<>();
    for (SnapshotRef ref : metadata.refs().values()) {
      metadata.ancestry(ref.snapshotId()).forEach(snapshot -> onRefs.add(snapshot.snapshotId()));
    }
    Set<String> published =
        metadata.snapshots().values().stream()
            .map(snapshot -> snapshot.summary().getOrDefault("published-wap-id", ""))
            .collect(Collectors.toSet());
    return traces.snapshots().stream()
        .filter(s -> s.summary().containsKey(WAP_ID) && !onRefs.contains(s.snapshotId()))
        .filter(s -> !published.contains(s.summary().get(WAP_ID)))
        .filter(s -> s.parentId() == null || metadata.snapshots().containsKey(s.parentId()))
        .map(Snapshot::snapshotId)
        .collect(Collectors.toSet());
  }
}
