package dev.serac.parquet.splice;

import dev.serac.format.Type;
import dev.serac.parquet.FileColumn;
import dev.serac.parquet.column.BinaryVector;
import dev.serac.parquet.column.Leaf;
import dev.serac.parquet.column.NumberVector;
import dev.serac.parquet.column.Physical;
import dev.serac.parquet.column.Vector;
import java.math.BigInteger;
import java.util.Optional;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** What turns the values in an old file into those of the column as it is now. */
enum Widening {
  NONE,
  INTEGER,
  FLOAT_TO_DOUBLE,
  DECIMAL;

  /** Empty where only the reader knows the way, as from INT96 or from milliseconds. */
  static Optional<Widening> between(Leaf stored, FileColumn column) {
    Leaf wanted = column.leaf();
    if (stored.descriptor().getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT96
        || !meansTheSame(annotation(stored), annotation(wanted), column.type())) {
      return Optional.empty();
    }
    Physical from = stored.physical();
    Physical to = wanted.physical();
    boolean fixed = to == Physical.FIXED || to == Physical.FIXED_DECIMAL;
    if (from == to && (!fixed || stored.fixedLength() == wanted.fixedLength())) {
      return Optional.of(NONE);
    }
    if (column.type().kind() == Type.Kind.DECIMAL) {
      return Optional.of(DECIMAL);
    }
    if (from == Physical.INT32 && to == Physical.INT64) {
      return Optional.of(INTEGER);
    }
    boolean floats = from == Physical.FLOAT && to == Physical.DOUBLE;
    return floats ? Optional.of(FLOAT_TO_DOUBLE) : Optional.empty();
  }

  Vector apply(Vector values, Leaf wanted) {
    if (this == NONE) {
      return values;
    }
    Vector widened = wanted.newVector();
    for (int i = 0; i < values.size(); i++) {
      if (this == DECIMAL) {
        addDecimal(values, i, widened);
      } else {
        long number = ((NumberVector) values).get(i);
        ((NumberVector) widened)
            .add(
                this == INTEGER
                    ? number
                    : Double.doubleToRawLongBits(Float.intBitsToFloat((int) number)));
      }
    }
    return widened;
  }

  private static void addDecimal(Vector values, int index, Vector target) {
    BigInteger unscaled =
        values instanceof NumberVector numbers
            ? BigInteger.valueOf(numbers.get(index))
            : new BigInteger(((BinaryVector) values).get(index));
    if (target instanceof NumberVector numbers) {
      numbers.add(unscaled.longValueExact());
    } else {
      ((BinaryVector) target).addDecimal(unscaled);
    }
  }

  private static boolean meansTheSame(
      Optional<LogicalTypeAnnotation> stored, Optional<LogicalTypeAnnotation> wanted, Type type) {
    LogicalTypeAnnotation has = stored.orElse(null);
    LogicalTypeAnnotation needs = wanted.orElse(null);
    return switch (type.kind()) {
      case INT, LONG -> has == null || (has instanceof IntLogicalTypeAnnotation i && i.isSigned());
      case DATE -> has == null || has instanceof DateLogicalTypeAnnotation;
      case DECIMAL ->
          has instanceof DecimalLogicalTypeAnnotation from
              && needs instanceof DecimalLogicalTypeAnnotation to
              && from.getScale() == to.getScale()
              && from.getPrecision() <= to.getPrecision();
      case TIME ->
          has instanceof TimeLogicalTypeAnnotation from
              && needs instanceof TimeLogicalTypeAnnotation to
              && from.getUnit() == to.getUnit();
      case TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_NS, TIMESTAMPTZ_NS ->
          has instanceof TimestampLogicalTypeAnnotation from
              && needs instanceof TimestampLogicalTypeAnnotation to
              && from.getUnit() == to.getUnit();
      default -> has == null || has.equals(needs) || has.equals(LogicalTypeAnnotation.stringType());
    };
  }

  private static Optional<LogicalTypeAnnotation> annotation(Leaf leaf) {
    return Optional.ofNullable(leaf.descriptor().getPrimitiveType().getLogicalTypeAnnotation());
  }
}
