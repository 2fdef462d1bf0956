package dev.serac.spark.write;

import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * A whole batch in the guise of a row, since Spark hands a writer nothing else. Spark counts the
 * rows that it hands over, so each of the batch's other rows is stood for by {@link #FILLER}.
 */
public final class BatchCarrier extends GenericInternalRow {
  private static final long serialVersionUID = 1L;

  public static final GenericInternalRow FILLER = new GenericInternalRow(0);

  private final transient ColumnarBatch batch;

  public BatchCarrier(ColumnarBatch batch) {
    super(0);
    this.batch = batch;
  }

  /** Whether the tasks of this write take carriers. */
  public static boolean suits(Write write) {
    return write instanceof SeracWrite own && own.takesBatches();
  }

  ColumnarBatch batch() {
    return batch;
  }
}
