package dev.serac.spark.metadata;

import static dev.serac.spark.metadata.Column.optional;
import static dev.serac.spark.metadata.Column.required;

import dev.serac.format.DataFile;
import dev.serac.format.DataFile.Content;
import dev.serac.format.Partition;
import dev.serac.format.Type;
import dev.serac.format.manifest.ManifestEntry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of the table {@code partitions}, while it is being added up. */
final class PartitionTotals {
  private static final int CONTENTS = Content.values().length;

  private final Partition partition;
  private final long[] records = new long[CONTENTS];
  private final int[] files = new int[CONTENTS];
  private long dataBytes;
  private int specId;
  private @Nullable Long updatedAtMillis;
  private @Nullable Long updatedBy;

  PartitionTotals(Partition partition, int specId) {
    this.partition = partition;
    this.specId = specId;
  }

  /** The time is null if the snapshot that added the file has expired. */
  void add(ManifestEntry entry, @Nullable Long committedAtMillis) {
    DataFile file = entry.file();
    records[file.content().ordinal()] += file.recordCount();
    files[file.content().ordinal()]++;
    dataBytes += file.isData() ? file.fileSizeBytes() : 0;
    if (committedAtMillis != null
        && (updatedAtMillis == null || committedAtMillis > updatedAtMillis)) {
      updatedAtMillis = committedAtMillis;
      updatedBy = entry.snapshotId();
      specId = file.specId();
    } else if (updatedAtMillis == null) {
      specId = Math.max(specId, file.specId());
    }
  }

  static List<Column<PartitionTotals>> columns(Partitioning partitioning) {
    List<Column<PartitionTotals>> columns = new ArrayList<>();
    if (!partitioning.isEmpty()) {
      columns.add(partitioning.column(totals -> totals.partition));
      columns.add(required("spec_id", Type.INT, totals -> totals.specId));
    }
    addCounts(columns, "", Content.DATA);
    columns.add(required("total_data_file_size_in_bytes", Type.LONG, totals -> totals.dataBytes));
    addCounts(columns, "position_delete_", Content.POSITION_DELETES);
    addCounts(columns, "equality_delete_", Content.EQUALITY_DELETES);
    columns.add(
        optional(
            "last_updated_at",
            Type.TIMESTAMPTZ,
            totals ->
                totals.updatedAtMillis == null ? null : LogTables.micros(totals.updatedAtMillis)));
    columns.add(optional("last_updated_snapshot_id", Type.LONG, totals -> totals.updatedBy));
    return columns;
  }

  private static void addCounts(
      List<Column<PartitionTotals>> columns, String prefix, Content content) {
    columns.add(
        required(prefix + "record_count", Type.LONG, totals -> totals.records[content.ordinal()]));
    columns.add(
        required(prefix + "file_count", Type.INT, totals -> totals.files[content.ordinal()]));
  }
}
