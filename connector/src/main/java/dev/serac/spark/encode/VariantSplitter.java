package dev.serac.spark.encode;

import dev.serac.format.Field;
import dev.serac.spark.convert.SparkTypes;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.parquet.SparkShreddingUtils;
import org.apache.spark.types.variant.Variant;
import org.apache.spark.types.variant.VariantSchema;
import org.apache.spark.types.variant.VariantShreddingWriter;
import org.apache.spark.unsafe.types.VariantVal;

/** Takes variants apart into the struct that a shredded variant is stored as. */
final class VariantSplitter extends SparkShreddingUtils.SparkShreddedResultBuilder {
  private final VariantSchema layout;

  VariantSplitter(Field shredded) {
    this.layout = SparkShreddingUtils.buildVariantSchema(SparkTypes.toSpark(shredded.type()));
  }

  InternalRow split(VariantVal value) {
    Variant variant = new Variant(value.getValue(), value.getMetadata());
    return ((SparkShreddingUtils.SparkShreddedResult)
            VariantShreddingWriter.castShredded(variant, layout, this))
        .row();
  }

  /** Spark would store the integer 1 in a decimal column as 1.00, which reads back as a decimal. */
  @Override
  public boolean allowNumericScaleChanges() {
    return false;
  }
}
