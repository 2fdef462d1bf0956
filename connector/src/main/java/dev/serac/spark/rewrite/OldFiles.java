package dev.serac.spark.rewrite;

import dev.serac.format.Field;
import dev.serac.format.FileFormat;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.properties.TableProperties;
import dev.serac.format.puffin.PositionSet;
import dev.serac.parquet.ParquetSettings;
import dev.serac.parquet.splice.RequiredFields;
import dev.serac.parquet.splice.SourceFile;
import dev.serac.parquet.splice.SourceFiles;
import dev.serac.parquet.splice.Unspliceable;
import dev.serac.scan.FileTask;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.session.OpenTable;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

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

  /**
   * The schema under which the most pages of these files can be copied.
   *
   * @param assignedIds columns that may get nulls
   */
  Schema storedSchema(List<FileTask> tasks, Set<Integer> assignedIds) {
    if (!spliceEnabled || format != FileFormat.PARQUET || tasks.isEmpty()) {
      return schema;
    }
    List<Field> kept =
        schema.columns().stream().filter(column -> !assignedIds.contains(column.id())).toList();
    RequiredFields required = sources.requiredFields(tasks.get(0).file(), kept);
    for (int i = 1; i < tasks.size() && !required.isEmpty(); i++) {
      required = required.alsoIn(sources.requiredFields(tasks.get(i).file(), kept));
    }
    return required.applyTo(schema);
  }

  SourceFile pages(FileTask task, Schema storedSchema) throws Unspliceable {
    if (!spliceEnabled) {
      throw new Unspliceable(TableProperties.SPLICE_ENABLED + " is false");
    }
    if (format != FileFormat.PARQUET) {
      throw new Unspliceable("the table does not write Parquet");
    }
    if (settings.shredsVariantsOf(schema)) {
      throw new Unspliceable("the table shreds variants");
    }
    return sources.open(task.data(), settings.layout(storedSchema));
  }

  PositionSet deletedPositions(FileTask task) {
    return task.deletes().isEmpty() ? new PositionSet() : readers.deletedPositions(task);
  }

  /** The columns of the new files, and then the position. */
  LiveRows rows(FileTask task) {

    return new LiveRows(readers, task);
  }
}
