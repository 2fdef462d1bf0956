package dev.serac.spark.metadata;

import static dev.serac.spark.metadata.Column.optional;
import static dev.serac.spark.metadata.Column.required;

import dev.serac.format.Snapshot;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import dev.serac.format.TableMetadata.MetadataLogEntry;
import dev.serac.format.TableMetadata.SnapshotLogEntry;
import dev.serac.format.Type;
import dev.serac.spark.session.OpenTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The metadata tables that show only what the metadata file holds, whatever version is asked for.
 */
final class LogTables {
  private static final Type STRING_MAP = new Type.MapOf(1, Type.STRING, 2, true, Type.STRING);

  private LogTables() {}

  static Listing snapshots(OpenTable table) {
    return new LocalListing<Snapshot>(
        table.metadata().snapshots()::values,
        List.of(
            required("committed_at", Type.TIMESTAMPTZ, s -> micros(s.timestampMillis())),
            required("snapshot_id", Type.LONG, Snapshot::snapshotId),
            optional("parent_id", Type.LONG, Snapshot::parentId),
            optional("operation", Type.STRING, s -> Objects.toString(s.operation(), null)),
            optional("manifest_list", Type.STRING, Snapshot::manifestList),
            optional("summary", STRING_MAP, s -> s.operation() == null ? null : s.summary())));
  }

  static Listing history(OpenTable table) {
    TableMetadata metadata = table.metadata();
    Set<Long> ancestors =
        metadata.currentSnapshot().stream()
            .flatMap(current -> metadata.ancestry(current.snapshotId()).stream())
            .map(Snapshot::snapshotId)
            .collect(Collectors.toSet());
    return new LocalListing<SnapshotLogEntry>(
        metadata::snapshotLog,
        List.of(
            required("made_current_at", Type.TIMESTAMPTZ, e -> micros(e.timestampMillis())),
            required("snapshot_id", Type.LONG, SnapshotLogEntry::snapshotId),
            optional(
                "parent_id",
                Type.LONG,
                e -> metadata.snapshot(e.snapshotId()).map(Snapshot::parentId).orElse(null)),
            required(
                "is_current_ancestor", Type.BOOLEAN, e -> ancestors.contains(e.snapshotId()))));
  }

  static Listing refs(OpenTable table) {
    return new LocalListing<Map.Entry<String, SnapshotRef>>(
        table.metadata().refs()::entrySet,
        List.of(
            required("name", Type.STRING, Map.Entry::getKey),
            required("type", Type.STRING, ref -> ref.getValue().kind().name()),
            required("snapshot_id", Type.LONG, ref -> ref.getValue().snapshotId()),
            optional("max_reference_age_in_ms", Type.LONG, ref -> ref.getValue().maxRefAgeMillis()),
            optional("min_snapshots_to_keep", Type.INT, ref -> ref.getValue().minSnapshotsToKeep()),
            optional(
                "max_snapshot_age_in_ms",
                Type.LONG,
                ref -> ref.getValue().maxSnapshotAgeMillis())));
  }

  static Listing metadataLog(OpenTable table) {
    TableMetadata metadata = table.metadata();
    List<MetadataLogEntry> files = new ArrayList<>(metadata.metadataLog());
    String current = table.table().metadataLocation();
    if (current != null) {
      files.add(new MetadataLogEntry(metadata.lastUpdatedMillis(), current));
    }
    TreeMap<Long, Long> currentSince = new TreeMap<>();
    metadata.snapshotLog().forEach(e -> currentSince.put(e.timestampMillis(), e.snapshotId()));
    Function<MetadataLogEntry, Optional<Snapshot>> latest =
        file ->
            Optional.ofNullable(currentSince.floorEntry(file.timestampMillis()))
                .flatMap(since -> metadata.snapshot(since.getValue()));
    return new LocalListing<MetadataLogEntry>(
        () -> files,
        List.of(
            required("timestamp", Type.TIMESTAMPTZ, file -> micros(file.timestampMillis())),
            required("file", Type.STRING, MetadataLogEntry::location),
            optional(
                "latest_snapshot_id",
                Type.LONG,
                f -> latest.apply(f).map(Snapshot::snapshotId).orElse(null)),
            optional(
                "latest_schema_id",
                Type.INT,
                f -> latest.apply(f).map(Snapshot::schemaId).orElse(null)),
            optional(
                "latest_sequence_number",
                Type.LONG,
                f -> latest.apply(f).map(Snapshot::sequenceNumber).orElse(null))));
  }

  static long micros(long millis) {
    return Math.multiplyExact(millis, 1000);
  }
}
