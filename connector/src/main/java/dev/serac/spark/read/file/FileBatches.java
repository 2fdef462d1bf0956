package dev.serac.spark.read.file;

import java.io.IOException;
import org.apache.spark.sql.vectorized.ColumnVector;

/**
 * The rows of one {@link FileRead}, in the file's order. A format's reader knows nothing of deletes
 * and metadata columns. Its failures need not name the file: the caller does.
 */
public interface FileBatches extends AutoCloseable {
  /** Loads the next batch, and returns the number of its rows. Zero is the end. */
  int next() throws IOException;

  /**
   * One vector for each of {@link FileRead#columns}, of the type that {@code SparkTypes} gives it.
   * Return the same array for as long as its vectors are only refilled.
   */
  ColumnVector[] columns();

  /** Each row's position in the file. No batch with the same {@link #columns} is longer than it. */
  long[] positions();

  @Override
  void close() throws IOException;
}
