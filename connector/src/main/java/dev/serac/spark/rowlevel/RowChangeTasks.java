package dev.serac.spark.rowlevel;

import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.SortOrder;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Shipped;
import dev.serac.spark.write.Layout;
import dev.serac.spark.write.WriteOptions;
import dev.serac.spark.write.files.NewFiles;
import dev.serac.spark.write.files.Replacements;
import dev.serac.spark.write.files.WriteJob;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DeltaWriter;
import org.apache.spark.sql.connector.write.DeltaWriterFactory;
import org.jspecify.annotations.Nullable;

/**
 * What the tasks of a row-level write need.
 *
 * @param masks null if every changed file is replaced
 * @param specs by id; empty if no update can move a row out of its partition
 * @param lineage whether new files have the two columns of row lineage
 */
record RowChangeTasks(
    WriteJob job,
    Shipped<ScannedFiles> files,
    NewFiles newFiles,
    Replacements replacements,
    @Nullable Masks masks,
    Map<Integer, PartitionSpec> specs,
    boolean lineage)
    implements DeltaWriterFactory {

  static RowChangeTasks of(
      RowChanges operation, WriteOptions options, Shipped<ScannedFiles> files, Layout layout) {
    OpenTable table = operation.table();
    boolean replaces = operation.treatment() == Treatment.REPLACE;
    boolean movesFromEditors = replaces && operation.movesRows();
    boolean lineage = operation.movesRows() && operation.carriesRowIds();
    Schema schema = lineage ? Replacements.withLineage(table) : table.schema();
    // A row that an update moves arrives in the order of its old file.
    SortOrder order = movesFromEditors ? SortOrder.UNSORTED : layout.order();
    return new RowChangeTasks(
        new WriteJob(table),
        files,
        NewFiles.of(table, options, schema, order),
        new Replacements(table, options, operation.assigned()),
        replaces ? null : Masks.of(operation, options),
        movesFromEditors ? new HashMap<>(table.metadata().specs()) : Map.of(),
        lineage);
  }

  @Override
  public DeltaWriter<InternalRow> createWriter(int partitionId, long taskId) {
    return new RowChangeWriter(this);
  }
}
