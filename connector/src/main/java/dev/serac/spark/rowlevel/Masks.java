package dev.serac.spark.rowlevel;

import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.properties.DeleteGranularity;
import dev.serac.format.properties.TableProperties;
import dev.serac.spark.write.WriteOptions;
import dev.serac.spark.write.files.RowWriters;
import java.io.Serializable;
import org.apache.spark.sql.connector.write.RowLevelOperation.Command;
import org.jspecify.annotations.Nullable;

/**
 * How a write masks rows.
 *
 * @param positionDeletes null from format 3, which has deletion vectors
 * @param maxDeadShare a file is replaced instead if more of its rows than this would be masked
 * @param dropsMatchedFiles whether a file is dropped when metadata shows that all its rows match
 */
record Masks(
    @Nullable RowWriters positionDeletes,
    DeleteGranularity granularity,
    long targetSizeBytes,
    double maxDeadShare,
    boolean dropsMatchedFiles)
    implements Serializable {

  private static final Schema POSITION_DELETES =
      Schema.of(ReservedFields.DELETE_FILE_PATH, ReservedFields.DELETE_POSITION);

  static Masks of(RowChanges operation, WriteOptions options) {
    TableMetadata table = operation.table().metadata();
    boolean vectors = table.formatVersion() >= 3;
    return new Masks(
        vectors ? null : new RowWriters(table, options, options.deleteFormat(), POSITION_DELETES),
        options.deleteGranularity(),
        options.targetDeleteFileSizeBytes(),
        operation.treatment() == Treatment.ADAPTIVE
            ? TableProperties.ADAPTIVE_MAX_DEAD_SHARE.in(table.properties())
            : 1,
        operation.command() == Command.DELETE);
  }
}
