package dev.serac.spark.rewrite;

import org.apache.spark.sql.catalyst.InternalRow;

/**
 * Writes the replacement of one data file: its live rows, in their order, with some of them changed
 * or left out. Positions arrive in strictly ascending order. On format 3 every row keeps its row
 * id, and rows that are not updated keep their sequence number.
 */
public interface FileEditor {
  void delete(long position);

  /**
   * The row has the table's columns first, in order, and is not kept. Only the columns that the
   * editor was told are assigned hold values; the others stay as they are in the file.
   */
  void update(long position, InternalRow row);

  EditedFile finish();

  /** Leaves nothing behind. Never throws. */
  void abort();
}
