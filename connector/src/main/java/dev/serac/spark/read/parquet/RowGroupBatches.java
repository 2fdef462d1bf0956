package dev.serac.spark.read.parquet;

import dev.serac.parquet.select.ParquetFile;
import dev.serac.parquet.select.RowGroup;
import dev.serac.spark.read.file.FileBatches;
import java.io.IOException;
import java.util.BitSet;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Decodes the chosen rows of one row group. */
final class RowGroupBatches implements FileBatches {
  /** Very wide rows come in shorter batches. */
  private static final long BATCH_BYTES = 32 << 20;

  private static final int VECTOR_BYTES_PER_VALUE = 16;

  private final SparkDecoder decoder;
  private final ColumnarBatch batch;
  private final ColumnVector[] columns;
  private final long[] positions;
  private final long firstPosition;
  private final BitSet rows;
  private int nextRow;
  private int runEnd;

  /** There must be at least one row. */
  RowGroupBatches(
      ParquetFile file, RowGroup group, ParquetProjection projection, BitSet rows, int batchSize)
      throws IOException {
    long rowBytes =
        group.uncompressedBytes(projection.leaves()) / group.rowCount()
            + (long) VECTOR_BYTES_PER_VALUE * projection.leaves().size();
    int capacity =
        (int) Math.min(Math.min(batchSize, rows.cardinality()), 1 + BATCH_BYTES / (1 + rowBytes));
    this.decoder =
        new SparkDecoder(file.metadata(), projection.decoded(), group.pages(rows), capacity);
    this.batch = decoder.resultBatch();
    this.columns = projection.show(ordinal -> (WritableColumnVector) batch.column(ordinal));
    this.positions = new long[capacity];
    this.firstPosition = group.firstPosition();
    this.rows = rows;
  }

  @Override
  public int next() throws IOException {
    if (!decoder.nextBatch()) {
      return 0;
    }
    int count = batch.numRows();
    for (int filled = 0; filled < count; ) {
      if (nextRow == runEnd) {
        nextRow = rows.nextSetBit(runEnd);
        runEnd = rows.nextClearBit(nextRow);
      }
      int run = Math.min(count - filled, runEnd - nextRow);
      for (int i = 0; i < run; i++) {
        positions[filled + i] = firstPosition + nextRow + i;
      }
      filled += run;
      nextRow += run;
    }
    return count;
  }

  @Override
  public ColumnVector[] columns() {
    return columns;
  }

  @Override
  public long[] positions() {
    return positions;
  }

  @Override
  public void close() throws IOException {
    decoder.close();
  }
}
