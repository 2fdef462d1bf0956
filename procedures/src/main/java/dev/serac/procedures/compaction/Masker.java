package dev.serac.procedures.compaction;

import dev.serac.format.DataFile;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.properties.DeleteGranularity;
import dev.serac.scan.VectorFiles.Vector;
import dev.serac.spark.rowlevel.PositionDeleteWriter;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.WriteOptions;
import dev.serac.spark.write.files.RowWriters;
import dev.serac.spark.write.files.TaskFiles;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stores deleted positions in the way of the table's format version.
 *
 * @param positionDeletes null from format 3, which has deletion vectors
 */
public record Masker(
    @Nullable RowWriters positionDeletes, DeleteGranularity granularity, long targetBytes)
    implements Serializable {
  public static Masker of(OpenTable table, long targetBytes) {
    WriteOptions options = new WriteOptions(table, Map.of());
    Schema layout = Schema.of(ReservedFields.DELETE_FILE_PATH, ReservedFields.DELETE_POSITION);
    return new Masker(
        table.metadata().formatVersion() >= 3
            ? null
            : new RowWriters(table.metadata(), options, options.deleteFormat(), layout),
        options.deleteGranularity(),
        targetBytes);
  }

  /** Whether one delete file may serve several data files. */
  boolean sharesFiles() {
    return positionDeletes != null && granularity != DeleteGranularity.FILE;
  }

  public List<DataFile> write(List<Vector> masks, TaskFiles files) {
    List<Vector> vectors = masks.stream().filter(mask -> !mask.positions().isEmpty()).toList();
    if (vectors.isEmpty()) {
      return List.of();
    }
    if (positionDeletes == null) {
      return files.writeDeletionVectors(vectors);
    }
    PositionDeleteWriter writer =
        new PositionDeleteWriter(positionDeletes, granularity, targetBytes, files);
    try {
      vectors.forEach(vector -> writer.mask(vector.dataFile(), vector.positions()));
      return writer.finish();
    } catch (RuntimeException failure) {
      writer.abort();
      throw failure;
    }
  }
}
