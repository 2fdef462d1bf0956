package dev.serac.spark.rewrite;

import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.parquet.splice.Fallback;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.encode.RowWriter;
import dev.serac.spark.encode.WrittenFile;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Edits a file of any format by reading all of its rows and writing them again. */
final class PlainEditor implements FileEditor {
  private final LiveRows rows;
  private final List<Field> columns;
  private final List<DataType> types;
  private final boolean[] assigned;
  private final Supplier<RowWriter> writers;
  private final Fallback reason;
  private @Nullable RowWriter writer;

  /**
   * @param rows with the columns of {@code schema}, and then the position
   */
  PlainEditor(
      LiveRows rows,
      Schema schema,
      Set<Integer> assignedIds,
      Supplier<RowWriter> writers,
      Fallback reason) {
    this.rows = rows;
    this.columns = schema.columns();
    this.types = columns.stream().map(column -> SparkTypes.toGet(column.type())).toList();
    this.assigned = new boolean[columns.size()];
    for (int i = 0; i < assigned.length; i++) {
      assigned[i] = assignedIds.contains(columns.get(i).id());
    }
    this.writers = writers;
    this.reason = reason;
  }

  @Override
  public void delete(long position) {
    copyUpTo(position);
  }

  @Override
  public void update(long position, InternalRow row) {
    InternalRow old = copyUpTo(position);
    Object[] values = new Object[assigned.length];
    for (int i = 0; i < values.length; i++) {
      InternalRow from = assigned[i] ? row : old;
      // A null inherits the sequence number of the commit.
      boolean inherits = columns.get(i).id() == ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER.id();
      values[i] = inherits || from.isNullAt(i) ? null : from.get(i, types.get(i));
    }
    write(new GenericInternalRow(values));
  }

  @Override
  public EditedFile finish() {
    try (rows) {
      for (InternalRow row = rows.next(); row != null; row = rows.next()) {
        write(row);
      }
    }
    WrittenFile file = writer == null ? null : writer.finish();
    return new EditedFile(
        file, SpliceCost.of(file == null ? 0 : file.fileSizeBytes(), 0, Optional.of(reason)));
  }

  @Override
  public void abort() {
    rows.close();
    if (writer != null) {
      writer.abort();
    }
  }

  /** Copies the rows before a position, and returns the one at it. */
  private InternalRow copyUpTo(long position) {
    InternalRow row = rows.next();
    for (; row != null && row.getLong(assigned.length) < position; row = rows.next()) {
      write(row);
    }
    if (row == null || row.getLong(assigned.length) != position) {
      throw new IllegalArgumentException("No live row is at position " + position);
    }
    return row;
  }

  private void write(InternalRow row) {
    if (writer == null) {
      writer = writers.get();
    }
    writer.write(row);
  }
}
