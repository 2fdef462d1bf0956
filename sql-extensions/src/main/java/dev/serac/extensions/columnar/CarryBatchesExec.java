package dev.serac.extensions.columnar;

import dev.serac.extensions.plan.Plans;
import dev.serac.spark.session.Rdds;
import dev.serac.spark.write.BatchCarrier;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** Yields its child's batches as {@link BatchCarrier}s, which only Serac's writer can take. */
public final class CarryBatchesExec extends SparkPlan {
  private static final long serialVersionUID = 1L;

  private final SparkPlan child;
  private final Seq<Attribute> output;
  private final int[] ordinals;

  /**
   * @param ordinals for each column of the output, that of the child which it is
   */
  public CarryBatchesExec(SparkPlan child, Seq<Attribute> output, int[] ordinals) {
    this.child = child;
    this.output = output;
    this.ordinals = ordinals;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    int[] picked = ordinals;
    return Rdds.mapPartitions(child.executeColumnar(), batches -> new Carriers(batches, picked));
  }

  @Override
  public Seq<Attribute> output() {
    return output;
  }

  @Override
  public AttributeSet producedAttributes() {
    return outputSet();
  }

  @Override
  public Seq<SparkPlan> children() {
    return Plans.seq(List.of(child));
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return new CarryBatchesExec(children.head(), output, ordinals);
  }

  @Override
  public scala.collection.Iterator<Object> stringArgs() {
    return Plans.<Object>seq(List.of(output)).iterator();
  }

  @Override
  public int productArity() {
    return 3;
  }

  @Override
  public Object productElement(int index) {
    return List.of(child, output, ordinals).get(index);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof CarryBatchesExec;
  }

  private static final class Carriers implements Iterator<InternalRow> {
    private final Iterator<ColumnarBatch> batches;
    private final int[] ordinals;
    private ColumnarBatch batch = new ColumnarBatch(new ColumnVector[0]);
    private int rowsLeft;

    Carriers(Iterator<ColumnarBatch> batches, int[] ordinals) {
      this.batches = batches;
      this.ordinals = ordinals;
    }

    @Override
    public boolean hasNext() {
      while (rowsLeft == 0 && batches.hasNext()) {
        ColumnarBatch scanned = batches.next();
        rowsLeft = scanned.numRows();
        batch =
            new ColumnarBatch(
                Arrays.stream(ordinals).mapToObj(scanned::column).toArray(ColumnVector[]::new),
                rowsLeft);
      }
      return rowsLeft > 0;
    }

    @Override
    public InternalRow next() {
      return rowsLeft-- == batch.numRows() ? new BatchCarrier(batch) : BatchCarrier.FILLER;
    }
  }
}
