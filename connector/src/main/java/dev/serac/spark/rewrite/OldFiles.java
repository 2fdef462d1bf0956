package dev.serac.spark.rewrite;

import dev.serac.format.Field;
import dev.serac.format.FileFormat;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.properties.TableProperties;
import dev.serac.format.puffin.PositionSet;
import dev.serac.parquet.ParquetSettings;
import dev.serac.parquet.splice.Fallback;
import dev.serac.parquet.splice.RequiredFields;
import dev.serac.parquet.splice.SourceFile;
import dev.serac.parquet.splice.SourceFiles;
import dev.serac.parquet.splice.Unspliceable;
import dev.serac.scan.FileTask;
import dev.serac.scan.ParallelReads;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.session.OpenTable;
import dev.serac.storage.Locations;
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
  private static final int REMOTE_READERS = 32;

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
    List<FileTask> others = required.isEmpty() ? List.of() : tasks.subList(1, tasks.size());
    return ParallelReads.map(
            others, readersFor(others), task -> sources.requiredFields(task.file(), kept))
        .stream()
        .reduce(required, RequiredFields::alsoIn)
        .applyTo(schema);
  }

  /** How many of these files are worth opening at once. */
  static int readersFor(List<FileTask> tasks) {
    boolean local = tasks.isEmpty() || Locations.isLocal(tasks.get(0).file().location());
    return local ? 1 : Math.min(tasks.size(), REMOTE_READERS);
  }

  SourceFile pages(FileTask task, Schema storedSchema) throws Unspliceable {
    if (!spliceEnabled) {
      throw new Unspliceable(
          Fallback.Kind.TURNED_OFF, TableProperties.SPLICE_ENABLED + " is false");
    }
    if (format != FileFormat.PARQUET) {
      throw new Unspliceable(Fallback.Kind.NOT_PARQUET, "the table does not write Parquet");
    }
    if (settings.shredsVariantsOf(schema)) {
      throw new Unspliceable(Fallback.Kind.SHREDDED, "the table shreds variants");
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
