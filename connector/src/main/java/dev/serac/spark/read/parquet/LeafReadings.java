package dev.serac.spark.read.parquet;

import dev.serac.format.Field;
import dev.serac.format.Type;
import dev.serac.parquet.select.StoredColumn;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.read.file.FileErrors;
import dev.serac.spark.read.vector.ConvertedViews;
import dev.serac.spark.read.vector.StringVector;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/** How to read a leaf as a primitive type of the table, in whatever form it was stored. */
final class LeafReadings {
  private static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final long THOUSAND = 1000;

  private final StoredColumn stored;
  private final PrimitiveTypeName physical;
  private final @Nullable LogicalTypeAnnotation annotation;
  private final Field field;
  private final DataType wanted;

  private LeafReadings(StoredColumn stored, Field field) {
    this.stored = stored;
    this.physical = stored.type().asPrimitiveType().getPrimitiveTypeName();
    this.annotation = stored.type().getLogicalTypeAnnotation();
    this.field = field;
    this.wanted = SparkTypes.toSpark(field.type());
  }

  static ColumnReading of(StoredColumn stored, Field field) {
    return new LeafReadings(stored, field).reading();
  }

  /** A leaf whose values nobody looks at. */
  static ColumnReading raw(StoredColumn stored) {
    Type type =
        switch (stored.type().asPrimitiveType().getPrimitiveTypeName()) {
          case BOOLEAN -> Type.BOOLEAN;
          case INT32 -> Type.INT;
          case INT64 -> Type.LONG;
          case INT96 -> Type.TIMESTAMPTZ;
          case FLOAT -> Type.FLOAT;
          case DOUBLE -> Type.DOUBLE;
          case BINARY, FIXED_LEN_BYTE_ARRAY -> Type.BINARY;
        };
    LeafReadings leaf = new LeafReadings(stored, Field.optional(0, "raw", type));
    return leaf.decodeAs(leaf.wanted, null, null);
  }

  private ColumnReading reading() {
    return switch (field.type().kind()) {
      case DECIMAL -> decimal((Type.Decimal) field.type());
      case TIME -> time();
      case TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_NS, TIMESTAMPTZ_NS -> timestamp();
      case UUID ->
          annotation instanceof LogicalTypeAnnotation.StringLogicalTypeAnnotation
              ? decodeAs(wanted, annotation, null)
              : decodeAs(DataTypes.BinaryType, null, ConvertedViews::uuids);
      case GEOMETRY, GEOGRAPHY ->
          decodeAs(DataTypes.BinaryType, null, wkb -> ConvertedViews.shapes(wanted, wkb));
      case STRING -> decodeAs(wanted, annotation, StringVector::new);
      default -> decodeAs(wanted, annotation, null);
    };
  }

  private ColumnReading decimal(Type.Decimal type) {
    if (!(annotation instanceof DecimalLogicalTypeAnnotation declared)
        || declared.getScale() != type.scale()) {
      throw FileErrors.wrongType(field, stored.type());
    }
    if (physical == PrimitiveTypeName.BINARY) {
      // The decoder would ask a dictionary of byte strings for numbers.
      return decodeAs(DataTypes.BinaryType, null, bytes -> ConvertedViews.decimals(wanted, bytes));
    }
    // The decoder picks the width of a dictionary's entries by the declared precision.
    int precision =
        physical == PrimitiveTypeName.INT64
            ? Math.max(
                declared.getPrecision(), Math.min(type.precision(), Decimal.MAX_LONG_DIGITS()))
            : declared.getPrecision();
    return decodeAs(wanted, LogicalTypeAnnotation.decimalType(type.scale(), precision), null);
  }

  private ColumnReading time() {
    TimeUnit unit =
        annotation instanceof TimeLogicalTypeAnnotation time ? time.getUnit() : TimeUnit.MICROS;
    LongUnaryOperator toMicros = toMicros(unit);
    return longs(value -> toMicros.applyAsLong(value) * THOUSAND);
  }

  private ColumnReading timestamp() {
    if (physical == PrimitiveTypeName.INT96) {
      return decodeAs(wanted, null, null);
    }
    if (physical == PrimitiveTypeName.INT32) {
      // The column was a date before it was widened.
      return longs(days -> Math.multiplyExact(days, MICROS_PER_DAY));
    }
    TimeUnit unit = SparkTypes.isUsable(field.type()) ? TimeUnit.MICROS : TimeUnit.NANOS;
    if (annotation instanceof TimestampLogicalTypeAnnotation timestamp) {
      unit = timestamp.getUnit();
    }
    return unit == TimeUnit.MICROS
        ? decodeAs(wanted, LogicalTypeAnnotation.timestampType(true, unit), null)
        : longs(toMicros(unit));
  }

  private static LongUnaryOperator toMicros(TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> millis -> Math.multiplyExact(millis, THOUSAND);
      case MICROS -> LongUnaryOperator.identity();
      case NANOS -> nanos -> Math.floorDiv(nanos, THOUSAND);
    };
  }

  private ColumnReading longs(LongUnaryOperator convert) {
    return decodeAs(
        DataTypes.LongType, null, longs -> ConvertedViews.longs(wanted, longs, convert));
  }

  private ColumnReading decodeAs(
      DataType type,
      @Nullable LogicalTypeAnnotation meaning,
      @Nullable Function<WritableColumnVector, ColumnVector> view) {
    PrimitiveType declared = stored.type().asPrimitiveType().withLogicalTypeAnnotation(meaning);
    return new ColumnReading(ColumnReading.leaf(stored, stored.descriptor(declared), type), view);
  }
}
