package dev.serac.spark.read;

import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.format.StatisticsFile;
import dev.serac.scan.FileTask;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.session.OpenTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.colstats.ColumnStatistics;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;

/** What Spark's optimizer may expect of a scan, after its files were pruned. */
record ScanStatistics(
    OptionalLong sizeInBytes,
    OptionalLong numRows,
    Map<NamedReference, ColumnStatistics> columnStats)
    implements Statistics {

  static final Statistics UNKNOWN =
      new ScanStatistics(OptionalLong.empty(), OptionalLong.empty(), Map.of());

  private static final int ROW_OVERHEAD_BYTES = 8;

  private record Distinct(OptionalLong distinctCount) implements ColumnStatistics {}

  static Statistics of(ScanRequest request, StructType readSchema) {
    long rows = request.files().plan().tasks().stream().mapToLong(ScanStatistics::rows).sum();
    rows = Math.min(rows, request.limit());
    // The size in memory: a file's compressed size would get large tables broadcast.
    long bytes = LongMath.saturatedMultiply(rows, ROW_OVERHEAD_BYTES + readSchema.defaultSize());
    boolean withColumns = request.options().reportColumnStatistics() && SQLConf.get().cboEnabled();
    return new ScanStatistics(
        OptionalLong.of(bytes),
        OptionalLong.of(rows),
        withColumns ? distinctCounts(request.files().table(), request.projection()) : Map.of());
  }

  private static long rows(FileTask task) {
    long inVectors =
        task.deletes().stream()
            .filter(entry -> entry.file().isDeletionVector())
            .mapToLong(entry -> entry.file().recordCount())
            .sum();
    return Math.max(0, task.file().recordCount() - inVectors);
  }

  private static Map<NamedReference, ColumnStatistics> distinctCounts(
      OpenTable table, Schema projection) {
    Map<NamedReference, ColumnStatistics> counts = new HashMap<>();
    for (StatisticsFile.Blob blob :
        newestStatistics(table).map(StatisticsFile::blobs).orElse(List.of())) {
      Long distinct = Longs.tryParse(blob.properties().getOrDefault("ndv", ""));
      if (blob.type().equals(StatisticsFile.DISTINCT_SKETCH)
          && distinct != null
          && blob.fieldIds().size() == 1
          && projection.path(blob.fieldIds().get(0)).size() == 1) {
        counts.put(
            SparkNames.reference(projection, blob.fieldIds().get(0)),
            new Distinct(OptionalLong.of(distinct)));
      }
    }
    return counts;
  }

  /** Those of the snapshot or of its nearest ancestor: an older estimate is better than none. */
  private static Optional<StatisticsFile> newestStatistics(OpenTable table) {
    Map<Long, StatisticsFile> bySnapshot = new HashMap<>();
    table.metadata().statistics().forEach(file -> bySnapshot.put(file.snapshotId(), file));
    return table.snapshot().stream()
        .flatMap(snapshot -> table.metadata().ancestry(snapshot.snapshotId()).stream())
        .map(Snapshot::snapshotId)
        .flatMap(id -> Optional.ofNullable(bySnapshot.get(id)).stream())
        .findFirst();
  }
}
