package dev.serac.procedures.partitionstats;

import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.manifest.ManifestEntry;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.jspecify.annotations.Nullable;

/** The sums for one partition of one spec: a row of a partition statistics file. */
record PartitionStats(
    long dataRecords,
    int dataFiles,
    long dataBytes,
    long positionDeletes,
    int positionDeleteFiles,
    int vectors,
    long equalityDeletes,
    int equalityDeleteFiles,
    @Nullable Update lastUpdate)
    implements Serializable {
  record Update(long atMillis, long snapshotId) implements Serializable {}

  /** A deleted entry adds no rows, but its removal is an update of the partition. */
  static PartitionStats of(ManifestEntry entry, @Nullable Long committedAtMillis) {
    DataFile file = entry.file();
    DataFile.Content content = entry.isLive() ? file.content() : null;
    int data = content == DataFile.Content.DATA ? 1 : 0;
    int positions = content == DataFile.Content.POSITION_DELETES ? 1 : 0;
    int equality = content == DataFile.Content.EQUALITY_DELETES ? 1 : 0;
    int vector = file.isDeletionVector() ? positions : 0;
    long rows = file.recordCount();
    return new PartitionStats(
        data * rows,
        data,
        data * file.fileSizeBytes(),
        positions * rows,
        positions - vector,
        vector,
        equality * rows,
        equality,
        committedAtMillis == null ? null : new Update(committedAtMillis, entry.snapshotId()));
  }

  PartitionStats plus(PartitionStats other) {
    boolean isLater =
        other.lastUpdate == null
            || (lastUpdate != null && lastUpdate.atMillis() >= other.lastUpdate.atMillis());
    return new PartitionStats(
        dataRecords + other.dataRecords,
        dataFiles + other.dataFiles,
        dataBytes + other.dataBytes,
        positionDeletes + other.positionDeletes,
        positionDeleteFiles + other.positionDeleteFiles,
        vectors + other.vectors,
        equalityDeletes + other.equalityDeletes,
        equalityDeleteFiles + other.equalityDeleteFiles,
        isLater ? lastUpdate : other.lastUpdate);
  }

  boolean hasFiles() {
    return dataFiles + positionDeleteFiles + vectors + equalityDeleteFiles > 0;
  }

  static Schema schema(Type.Struct partitionType, int formatVersion) {
    boolean v3 = formatVersion >= 3;
    List<Field> fields =
        new ArrayList<>(
            List.of(
                Field.required(1, "partition", partitionType),
                Field.required(2, "spec_id", Type.INT),
                Field.required(3, "data_record_count", Type.LONG),
                Field.required(4, "data_file_count", Type.INT),
                Field.required(5, "total_data_file_size_in_bytes", Type.LONG),
                new Field(6, "position_delete_record_count", v3, Type.LONG),
                new Field(7, "position_delete_file_count", v3, Type.INT),
                new Field(8, "equality_delete_record_count", v3, Type.LONG),
                new Field(9, "equality_delete_file_count", v3, Type.INT),
                Field.optional(10, "total_record_count", Type.LONG),
                Field.optional(11, "last_updated_at", Type.LONG),
                Field.optional(12, "last_updated_snapshot_id", Type.LONG)));
    if (v3) {
      fields.add(Field.required(13, "dv_count", Type.INT));
    }
    return Schema.of(fields);
  }

  InternalRow toRow(InternalRow partition, int specId, Schema schema) {
    // Delete files may overlap or outlive their rows, so only vectors give an exact total.
    Long total =
        positionDeleteFiles + equalityDeleteFiles == 0 ? dataRecords - positionDeletes : null;
    @Nullable Object[] cells = {
      partition,
      specId,
      dataRecords,
      dataFiles,
      dataBytes,
      positionDeletes,
      positionDeleteFiles,
      equalityDeletes,
      equalityDeleteFiles,
      total,
      lastUpdate == null ? null : lastUpdate.atMillis(),
      lastUpdate == null ? null : lastUpdate.snapshotId(),
      vectors
    };
    return new GenericInternalRow(Arrays.copyOf(cells, schema.columns().size()));
  }
}
