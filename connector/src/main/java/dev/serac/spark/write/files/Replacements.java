package dev.serac.spark.write.files;

import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.SortField;
import dev.serac.format.SortOrder;
import dev.serac.scan.FileTask;
import dev.serac.spark.encode.WrittenFile;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.rewrite.FileEditor;
import dev.serac.spark.rewrite.FileEditors;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.WriteOptions;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How a write replaces data files by edited copies, which stay in the same partition. */
public final class Replacements implements Serializable {
  private static final long serialVersionUID = 1L;

  private final RowWriters writers;
  private final TaskReaders readers;
  private final FileEditors editors;
  private final Set<Integer> intactOrderIds = new HashSet<>();

  /** Updates change only the top-level columns with the ids {@code assigned}. */
  public Replacements(OpenTable table, WriteOptions options, Set<Integer> assigned) {
    this(table, options, withLineage(table), assigned);
  }

  /** For copies with other columns than the table has today. */
  public Replacements(OpenTable table, WriteOptions options, Schema schema, Set<Integer> assigned) {
    writers = new RowWriters(table.metadata(), options, options.format(), schema);
    readers = TaskReaders.of(table, schema);
    editors = new FileEditors(table, schema, writers.format(), writers.parquetSettings(), assigned);
    for (SortOrder order : table.metadata().sortOrders().values()) {
      if (order.fields().stream()
          .map(SortField::sourceId)
          .noneMatch(id -> isWithin(schema, id, assigned))) {
        intactOrderIds.add(order.orderId());
      }
    }
  }

  /** The table's columns and, from format 3, the two that rewritten rows carry along. */
  public static Schema withLineage(OpenTable table) {
    if (table.metadata().formatVersion() < 3) {
      return table.schema();
    }
    List<Field> lineage =
        List.of(ReservedFields.ROW_ID, ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER);
    requireUnhidden(table, lineage);
    return table.schema().plus(lineage);
  }

  /** A column of the table hides the metadata column of its name, and a file cannot hold both. */
  public static void requireUnhidden(OpenTable table, List<Field> metadataColumns) {
    for (Field needed : metadataColumns) {
      if (table.schema().asStruct().field(needed.name()).isPresent()) {
        throw FileErrors.reservedColumn(table.name(), needed.name());
      }
    }
  }

  /** Whether a field is one of these top-level columns, or part of one. */
  public static boolean isWithin(Schema schema, int fieldId, Set<Integer> columnIds) {
    return schema.path(fieldId).stream().anyMatch(field -> columnIds.contains(field.id()));
  }

  public TaskReaders readers() {
    return readers;
  }

  public FileEditor edit(FileTask task, TaskFiles files) {
    DataFile old = task.file();
    return editors.open(
        task,
        () -> files.createData(old.specId(), old.partition(), writers.format()),
        writers::open);
  }

  /** The manifest entry of an edited copy. Deleting rows keeps any order; updating may not. */
  public DataFile describe(DataFile old, WrittenFile copy, boolean rowsWereUpdated) {
    boolean ordered = !rowsWereUpdated || intactOrderIds.contains(old.sortOrderId());
    return copy.as(DataFile.Content.DATA)
        .partition(old.specId(), old.partition())
        .sortOrderId(ordered ? old.sortOrderId() : Integer.valueOf(SortOrder.UNSORTED.orderId()))
        .build();
  }
}
