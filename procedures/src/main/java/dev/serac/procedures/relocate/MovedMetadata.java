package dev.serac.procedures.relocate;

import dev.serac.format.PartitionStatisticsFile;
import dev.serac.format.Snapshot;
import dev.serac.format.StatisticsFile;
import dev.serac.format.TableMetadata;
import dev.serac.format.TableMetadata.MetadataLogEntry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A metadata file with its paths replaced. */
final class MovedMetadata {
  private static final List<String> PATH_PROPERTIES =
      List.of(
          "write.data.path",
          "write.metadata.path",
          "write.object-storage.path",
          "write.folder-storage.path");

  private MovedMetadata() {}

  static TableMetadata of(TableMetadata table, Move move) {
    Map<String, String> properties = new LinkedHashMap<>(table.properties());
    PATH_PROPERTIES.forEach(
        key -> properties.computeIfPresent(key, (unused, path) -> move.targetIfInside(path)));
    Map<Long, Snapshot> snapshots = new LinkedHashMap<>();
    table.snapshots().forEach((id, snapshot) -> snapshots.put(id, of(snapshot, move)));
    return new TableMetadata(
        table.formatVersion(),
        table.tableUuid(),
        move.targetIfInside(table.location()),
        table.lastSequenceNumber(),
        table.lastUpdatedMillis(),
        table.lastColumnId(),
        table.schemas(),
        table.currentSchemaId(),
        table.specs(),
        table.defaultSpecId(),
        table.lastPartitionId(),
        table.sortOrders(),
        table.defaultSortOrderId(),
        properties,
        snapshots,
        table.refs(),
        table.snapshotLog(),
        table.metadataLog().stream()
            .map(
                entry ->
                    new MetadataLogEntry(
                        entry.timestampMillis(), move.targetIfInside(entry.location())))
            .toList(),
        table.statistics().stream().map(file -> of(file, move)).toList(),
        table.partitionStatistics().stream()
            .map(
                file ->
                    new PartitionStatisticsFile(
                        file.snapshotId(),
                        move.targetIfInside(file.location()),
                        file.fileSizeBytes()))
            .toList(),
        table.nextRowId(),
        table.otherFields());
  }

  private static Snapshot of(Snapshot s, Move move) {
    String list = s.manifestList();
    return new Snapshot(
        s.snapshotId(),
        s.parentId(),
        s.sequenceNumber(),
        s.timestampMillis(),
        s.operation(),
        s.summary(),
        list == null ? null : move.targetIfInside(list),
        s.manifests().stream().map(move::targetIfInside).toList(),
        s.schemaId(),
        s.firstRowId(),
        s.addedRows(),
        s.otherFields());
  }

  private static StatisticsFile of(StatisticsFile file, Move move) {
    return new StatisticsFile(
        file.snapshotId(),
        move.targetIfInside(file.location()),
        file.fileSizeBytes(),
        file.footerSizeBytes(),
        file.keyMetadata(),
        file.blobs());
  }
}
