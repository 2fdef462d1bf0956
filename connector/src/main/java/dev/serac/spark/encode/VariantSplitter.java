package dev.serac.spark.encode;

import dev.serac.format.Field;
import dev.serac.spark.convert.SparkTypes;
import java.math.BigDecimal;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.execution.datasources.parquet.SparkShreddingUtils;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.types.variant.Variant;
import org.apache.spark.types.variant.VariantSchema;
import org.apache.spark.types.variant.VariantShreddingWriter;
import org.apache.spark.types.variant.VariantShreddingWriter.ShreddedResult;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;

/** Takes variants apart into the struct that a shredded variant is stored as. */
final class VariantSplitter implements VariantShreddingWriter.ShreddedResultBuilder {
  private final VariantSchema layout;

  VariantSplitter(Field shredded) {
    this.layout = SparkShreddingUtils.buildVariantSchema(SparkTypes.toSpark(shredded.type()));
  }

  InternalRow split(VariantVal value) {
    Variant variant = new Variant(value.getValue(), value.getMetadata());
    return ((Parts) VariantShreddingWriter.castShredded(variant, layout, this)).row();
  }

  @Override
  public ShreddedResult createEmpty(VariantSchema level) {
    return new Parts(level, new GenericInternalRow(level.numFields));
  }

  /** Spark would store the integer 1 in a decimal column as 1.00, which reads back as a decimal. */
  @Override
  public boolean allowNumericScaleChanges() {
    return false;
  }

  /** One level of a variant. */
  private record Parts(VariantSchema level, InternalRow row) implements ShreddedResult {
    @Override
    public void addMetadata(byte[] metadata) {
      row.update(level.topLevelMetadataIdx, metadata);
    }

    @Override
    public void addVariantValue(byte[] value) {
      row.update(level.variantIdx, value);
    }

    @Override
    public void addArray(ShreddedResult[] elements) {
      row.update(level.typedIdx, new GenericArrayData(rowsOf(elements)));
    }

    @Override
    public void addObject(ShreddedResult[] fields) {
      row.update(level.typedIdx, new GenericInternalRow(rowsOf(fields)));
    }

    @Override
    public void addScalar(Object value) {
      if (value instanceof String text) {
        row.update(level.typedIdx, UTF8String.fromString(text));
      } else {
        row.update(level.typedIdx, value instanceof BigDecimal d ? Decimal.apply(d) : value);
      }
    }

    private static Object[] rowsOf(ShreddedResult[] results) {
      Object[] rows = new Object[results.length];
      Arrays.setAll(rows, i -> ((Parts) results[i]).row());
      return rows;
    }
  }
}
