package dev.serac.spark.encode;

import org.apache.spark.sql.catalyst.InternalRow;

/** Writes Spark's rows into one file. */
public interface RowWriter {
  /** The row has the columns of the writer's schema, in order. It is not kept. */
  void write(InternalRow row);

  /** About how long the file would be if it were finished now. Cheap enough to ask often. */
  long estimatedSizeBytes();

  /** About how much of the heap the writer holds. */
  long bufferedBytes();

  /** Writes out what it holds, as far as its format lets it. */
  default void flush() {}

  WrittenFile finish();

  /** Leaves nothing behind. Never throws. */
  void abort();
}
