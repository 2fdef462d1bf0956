package dev.serac.spark.rewrite;

import dev.serac.format.FileFormat;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.properties.TableProperties;
import dev.serac.format.puffin.PositionSet;
import dev.serac.parquet.ParquetSettings;
import dev.serac.parquet.splice.SourceFile;
import dev.serac.parquet.splice.SourceFiles;
import dev.serac.parquet.splice.Unspliceable;
import dev.serac.scan.FileTask;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.session.OpenTable;
import java.io.Serializable;
import java.util.List;

/**
 * Reads the files that are to be replaced: as pages if they can be spliced, or else as rows.
 *
 * @param schema that of the new files
 * @param format that of the new files
 */
record OldFiles(
    Schema schema,
    FileFormat format,
    ParquetSettings settings,
    boolean spliceEnabled,
    SourceFiles sources,
    TaskReaders readers)
    implements Serializable {

  static OldFiles of(OpenTable table, Schema schema, FileFormat format, ParquetSettings settings) {
    TableMetadata metadata = table.metadata();

    return new OldFiles(
        schema,
        format,
        settings,
        TableProperties.SPLICE_ENABLED.in(metadata.properties()),
        SourceFiles.of(table.metadata(), table.storage()),
        TaskReaders.of(table, schema.plus(List.of(ReservedFields.POSITION))));
  }

  SourceFile pages(FileTask task) throws Unspliceable {
    if (!spliceEnabled) {
      throw new Unspliceable(TableProperties.SPLICE_ENABLED + " is false");
    }
    if (format != FileFormat.PARQUET) {
      throw new Unspliceable("the table does not write Parquet");
    }
    return sources.open(task.data(), settings.layout(schema));
  }

  PositionSet deletedPositions(FileTask task) {
    return task.deletes().isEmpty() ? new PositionSet() : readers.deletedPositions(task);
  }

  /** The columns of the new files, and then the position. */
  LiveRows rows(FileTask task) {

    return new LiveRows(readers, task);
  }
}
