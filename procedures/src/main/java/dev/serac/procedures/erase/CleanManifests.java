package dev.serac.procedures.erase;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.serac.catalog.Table;
import dev.serac.commit.snapshot.FileCounts;
import dev.serac.format.DataFile;
import dev.serac.format.Operation;
import dev.serac.format.Snapshot;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.ManifestWriter;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.format.properties.TableProperties;
import dev.serac.scan.ManifestStore;
import dev.serac.storage.Locations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The manifests of one cleaned snapshot. They give its true difference from its new parent, so
 * incremental reads, cherry-picks and other writers' conflict checks can trust it. Since that
 * parent is clean, no entry marks a traced file as deleted, which would keep its bounds.
 */
final class CleanManifests {
  private record Kind(ManifestFile.Content content, int specId) {}

  private final Table table;
  private final ManifestStore store;
  private final long snapshotId;
  private final long targetBytes;
  private final Set<String> written;
  private final Map<Kind, ManifestWriter> open = new LinkedHashMap<>();
  private final List<ManifestFile> manifests = new ArrayList<>();
  private final FileCounts changes = new FileCounts();
  private final FileCounts totals = new FileCounts();
  private final Map<EntryKey, Long> firstRowIds = new HashMap<>();
  private boolean addsRows;
  private boolean changesOldRows;

  /** The locations of new files are added to {@code written}. */
  CleanManifests(Table table, long snapshotId, Set<String> written) {
    this.table = table;
    this.store = new ManifestStore(table);
    this.snapshotId = snapshotId;
    this.targetBytes = TableProperties.MANIFEST_TARGET_SIZE.in(table.metadata().properties());
    this.written = written;
  }

  List<ManifestFile> write(Snapshot old, Cleaner.Swap swap, @Nullable Snapshot parent) {
    Multiset<EntryKey> unlisted = HashMultiset.create();
    files(old, swap, MetricsProjection.none())
        .forEach(
            entry -> {
              unlisted.add(EntryKey.of(entry));
              totals.add(entry.file());
              if (entry.file().firstRowId() != null) {
                firstRowIds.put(EntryKey.of(entry), entry.file().firstRowId());
              }
            });
    if (parent != null) {
      store.manifests(parent).forEach(manifest -> inherit(manifest, unlisted));
    }
    files(old, swap, MetricsProjection.all())
        .forEach(
            entry -> {
              if (unlisted.remove(EntryKey.of(entry))) {
                add(entry);
              }
            });
    List.copyOf(open.keySet()).forEach(this::close);
    manifests.sort(Comparator.comparing(ManifestFile::content));
    return manifests;
  }

  Operation operation() {
    if (!changesOldRows) {
      return Operation.APPEND;
    }
    return addsRows ? Operation.OVERWRITE : Operation.DELETE;
  }

  Map<String, String> counts() {
    Map<String, String> counts = new LinkedHashMap<>(changes.entries());
    counts.putAll(totals.totals());
    return counts;
  }

  private void inherit(ManifestFile manifest, Multiset<EntryKey> unlisted) {
    Multiset<EntryKey> listed = HashMultiset.create();
    List<ManifestEntry> entries = live(manifest, MetricsProjection.none()).toList();
    entries.forEach(entry -> listed.add(EntryKey.of(entry)));
    if (entries.stream().allMatch(entry -> numbered(entry).equals(entry))
        && Multisets.containsOccurrences(unlisted, listed)) {
      Multisets.removeOccurrences(unlisted, listed);
      if (!listed.isEmpty()) {
        manifests.add(manifest);
      }
      return;
    }
    for (ManifestEntry entry : live(manifest, MetricsProjection.all()).toList()) {
      if (unlisted.remove(EntryKey.of(entry))) {
        append(entry.file(), writer -> writer.existing(numbered(entry)));
      } else {
        append(entry.file(), writer -> writer.deleted(entry));
        changes.remove(entry.file());
        changesOldRows = true;
      }
    }
  }

  /** A parent from before format 3 lacks the row ids that its files have been given since. */
  private ManifestEntry numbered(ManifestEntry entry) {
    Long firstRowId = firstRowIds.get(EntryKey.of(entry));
    return firstRowId == null
        ? entry
        : new ManifestEntry(
            entry.status(),
            entry.snapshotId(),
            entry.dataSequenceNumber(),
            entry.fileSequenceNumber(),
            entry.file().toBuilder().firstRowId(firstRowId).build(),
            entry.manifestLocation());
  }

  private void add(ManifestEntry entry) {
    DataFile file = entry.file();
    append(file, writer -> writer.added(file, entry.dataSequenceNumber()));
    changes.add(file);
    addsRows |= file.isData();
    changesOldRows |= !file.isData();
  }

  private void append(DataFile file, Consumer<ManifestWriter> entry) {
    Kind kind =
        new Kind(
            file.isData() ? ManifestFile.Content.DATA : ManifestFile.Content.DELETES,
            file.specId());
    ManifestWriter writer =
        open.computeIfAbsent(
            kind, k -> new ManifestWriter(table.metadata(), k.specId(), k.content(), snapshotId));
    entry.accept(writer);
    if (writer.sizeInBytes() >= targetBytes) {
      close(kind);
    }
  }

  private void close(Kind kind) {
    String location =
        Locations.join(table.metadata().metadataFolder(), UUID.randomUUID() + "-m0.avro");
    written.add(location);
    manifests.add(store.write(location, Objects.requireNonNull(open.remove(kind))));
  }

  private Stream<ManifestEntry> files(Snapshot old, Cleaner.Swap swap, MetricsProjection metrics) {
    return Stream.concat(
        store.manifests(old).stream()
            .flatMap(manifest -> live(manifest, metrics))
            .filter(entry -> swap.keeps(entry.file())),
        swap.added().stream());
  }

  private Stream<ManifestEntry> live(ManifestFile manifest, MetricsProjection metrics) {
    return store.streamEntries(manifest, metrics).filter(ManifestEntry::isLive);
  }
}
