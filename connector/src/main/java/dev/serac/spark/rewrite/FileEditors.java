package dev.serac.spark.rewrite;

import dev.serac.format.FileFormat;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.parquet.ParquetSettings;
import dev.serac.parquet.splice.SourceFile;
import dev.serac.parquet.splice.Unspliceable;
import dev.serac.scan.FileTask;
import dev.serac.spark.encode.HeapShare;
import dev.serac.spark.encode.RowWriter;
import dev.serac.spark.session.OpenTable;
import dev.serac.storage.OutputFile;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Makes the editors of one statement: a splicing one where that is sound, or else a plain one. */
public final class FileEditors implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final long MAX_HELD_BYTES = 64 << 20;

  private final OldFiles oldFiles;
  private final Set<Integer> assignedIds;

  /**
   * @param schema the table's columns, and on format 3 the lineage columns after them
   * @param format that of the new files
   * @param assignedIds the top-level columns that updates give values for
   */
  public FileEditors(
      OpenTable table,
      Schema schema,
      FileFormat format,
      ParquetSettings settings,
      Set<Integer> assignedIds) {
    this.oldFiles = OldFiles.of(table, schema, format, settings);
    this.assignedIds =
        assignedIds.stream()
            .filter(id -> !ReservedFields.isReserved(id))
            .collect(Collectors.toSet());
  }

  /**
   * @param files asked at most once, and not at all if no row is left
   * @param writers for the plain rewrite. The rows that they get end in one column too many.
   */
  public FileEditor open(
      FileTask task, Supplier<OutputFile> files, Function<OutputFile, RowWriter> writers) {
    SourceFile source;
    try {
      source = oldFiles.pages(task, oldFiles.storedSchema(List.of(task), assignedIds));
    } catch (Unspliceable reason) {
      return new PlainEditor(
          oldFiles.rows(task),
          oldFiles.schema(),
          assignedIds,
          () -> writers.apply(files.get()),
          reason.reason());
    }
    try {
      HeapShare heap = HeapShare.join();
      return new SplicingEditor(
          source,
          oldFiles.deletedPositions(task),
          assignedIds,
          files,
          () -> Math.min(MAX_HELD_BYTES, heap.bytes() / 2));
    } catch (RuntimeException e) {
      source.close();
      throw e;
    }
  }
}
