package dev.serac.spark.read;

import dev.serac.expression.Expression;
import dev.serac.spark.read.filter.RowFilter;
import dev.serac.spark.read.filter.SharedFilter;
import dev.serac.spark.read.split.Split;
import dev.serac.spark.read.task.BatchReader;
import dev.serac.spark.read.task.Narrowing;
import dev.serac.spark.read.task.RowReader;
import dev.serac.spark.read.task.TaskReading;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.jspecify.annotations.Nullable;

/** The part of a scan that travels to the executors. */
record SplitReaders(
    TaskReading reading,
    Expression filter,
    @Nullable Broadcast<SharedFilter> restriction,
    long limit,
    boolean columnar)
    implements PartitionReaderFactory {
  @Override
  public PartitionReader<InternalRow> createReader(InputPartition split) {
    return new RowReader(createColumnarReader(split));
  }

  @Override
  public BatchReader createColumnarReader(InputPartition split) {
    Narrowing narrowing =
        new Narrowing(
            RowFilter.compile(filter),
            restriction == null ? RowFilter.NONE : restriction.value().compiled(),
            limit,
            null);
    return new BatchReader(reading, ((Split) split).slices(), narrowing);
  }

  @Override
  public boolean supportColumnarReads(InputPartition split) {
    return columnar;
  }
}
