package dev.serac.spark.read.task;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.PartitionReader;

/** The rows of batches, one at a time. A row is valid until the next one is asked for. */
public final class RowReader implements PartitionReader<InternalRow> {
  private final BatchReader batches;
  private int row;
  private int rowCount;

  public RowReader(BatchReader batches) {
    this.batches = batches;
  }

  @Override
  public boolean next() {
    if (++row >= rowCount) {
      row = 0;
      rowCount = batches.next() ? batches.get().numRows() : 0;
    }
    return row < rowCount;
  }

  @Override
  public InternalRow get() {
    return batches.get().getRow(row);
  }

  @Override
  public CustomTaskMetric[] currentMetricsValues() {
    return batches.currentMetricsValues();
  }

  @Override
  public void initMetricsValues(CustomTaskMetric[] earlier) {
    batches.initMetricsValues(earlier);
  }

  @Override
  public void close() {
    batches.close();
  }
}
