package dev.serac.spark.metadata;

import static dev.serac.spark.metadata.Column.optional;
import static dev.serac.spark.metadata.Column.required;

import dev.serac.format.DataFile;
import dev.serac.format.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The columns of {@code position_deletes}. */
record PositionDeleteColumns(StructType rowType, Partitioning partitioning, boolean hasVectors)
    implements Serializable {
  /** The row has just the fields that were asked for. */
  record Deleted(DataFile deletes, String dataFile, long position, @Nullable InternalRow row) {}

  static final String ROW = "row";

  List<Column<Deleted>> columns() {
    List<Column<Deleted>> columns = new ArrayList<>();
    columns.add(required("file_path", Type.STRING, Deleted::dataFile));
    columns.add(required("pos", Type.LONG, Deleted::position));
    columns.add(
        new Column<>(DataTypes.createStructField(ROW, rowType, true), wanted -> Deleted::row));
    if (!partitioning.isEmpty()) {
      columns.add(partitioning.column(deleted -> partitioning.valuesOf(deleted.deletes())));
    }
    columns.add(required("spec_id", Type.INT, deleted -> deleted.deletes().specId()));
    columns.add(required("delete_file_path", Type.STRING, deleted -> deleted.deletes().location()));
    if (hasVectors) {
      columns.add(
          optional("content_offset", Type.LONG, deleted -> deleted.deletes().contentOffset()));
      columns.add(
          optional(
              "content_size_in_bytes", Type.LONG, deleted -> deleted.deletes().contentSizeBytes()));
    }
    return columns;
  }
}
