package dev.serac.spark.read.file;

import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.read.vector.RowBuffer;
import java.io.Closeable;
import java.io.IOException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Makes batches for a format that is read row by row. */
public final class RowBatches implements FileBatches {
  public interface Rows extends Closeable {
    /** The next row of {@link FileRead#columns}, or null at the end. It may be reused. */
    @Nullable InternalRow next() throws IOException;

    /** The position in the file of the row that was returned last. */
    long position();
  }

  private final Rows rows;
  private final RowBuffer buffer;
  private final long[] positions;
  private boolean ended;

  public RowBatches(FileRead read, Rows rows) {
    long recorded = read.file().recordCount();
    int capacity = (int) (recorded > 0 ? Math.min(recorded, read.batchSize()) : read.batchSize());
    this.rows = rows;
    this.buffer = new RowBuffer(SparkTypes.toSpark(read.columns()), capacity);
    this.positions = new long[capacity];
  }

  @Override
  public int next() throws IOException {
    buffer.clear();
    int count = 0;
    while (count < positions.length && !ended) {
      InternalRow row = rows.next();
      if (row == null) {
        ended = true;
      } else {
        buffer.append(row);
        positions[count++] = rows.position();
      }
    }
    return count;
  }

  @Override
  public ColumnVector[] columns() {
    return buffer.columns();
  }

  @Override
  public long[] positions() {
    return positions;
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
