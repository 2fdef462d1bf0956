package dev.serac.spark.encode;

import dev.serac.error.SeracException;
import dev.serac.format.Bytes;
import dev.serac.format.ColumnMetrics;
import dev.serac.format.Field;
import dev.serac.format.Metrics;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.format.properties.MetricsMode;
import dev.serac.format.properties.MetricsModes;
import dev.serac.parquet.FieldMetrics;
import dev.serac.spark.compat.ShapesSince41;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/**
 * Takes one field's values out of Spark's rows for the formats that are written value by value. It
 * checks them, and keeps the field's metrics.
 */
public final class FieldValues {
  private final Schema schema;
  private final Field field;
  private final DataType sparkType;
  private final List<FieldValues> children;
  private final @Nullable Comparator<Object> order;
  private long present;
  private long nans;
  private long variableBytes;
  private @Nullable Object lower;
  private @Nullable Object upper;

  /** The root, whose children are the columns. */
  public static FieldValues of(Schema schema) {
    return new FieldValues(schema, Field.required(-1, "table", schema.asStruct()));
  }

  private FieldValues(Schema schema, Field field) {
    this.schema = schema;
    this.field = field;
    this.sparkType = SparkTypes.toGet(field.type());
    this.children =
        field.type().fields().stream().map(child -> new FieldValues(schema, child)).toList();
    this.order = Values.hasOrder(field.type()) ? order(field.type()) : null;
  }

  public Field field() {
    return field;
  }

  public List<FieldValues> children() {
    return children;
  }

  /**
   * One of {@link Values}, except that strings and UUIDs are {@link Bytes} too, which share no
   * memory with the row. Variants, structs, lists and maps stay as Spark has them.
   */
  public @Nullable Object take(SpecializedGetters parent, int ordinal) {
    if (field.type().kind() == Type.Kind.UNKNOWN || parent.isNullAt(ordinal)) {
      if (field.required()) {
        throw EncodeErrors.nullInRequired(name());
      }
      return null;
    }
    Object value = convert(parent.get(ordinal, sparkType));
    present++;
    if (value instanceof Bytes bytes) {
      variableBytes += bytes.length();
    } else if (value instanceof VariantVal variant) {
      variableBytes += variant.getMetadata().length + variant.getValue().length;
    }
    if (field.type().isFloatingPoint() && Double.isNaN(((Number) value).doubleValue())) {
      nans++;
    } else if (order != null) {
      lower = lower == null || order.compare(value, lower) < 0 ? value : lower;
      upper = upper == null || order.compare(value, upper) > 0 ? value : upper;
    }
    return value;
  }

  /** About how many bytes were taken so far, at any depth. */
  public long rawBytes() {
    long bytes = variableBytes + present * Integer.BYTES;
    for (FieldValues child : children) {
      bytes += child.rawBytes();
    }
    return bytes;
  }

  /** The metrics of all leaves, of which those in lists and maps have only their sizes. */
  public Metrics metrics(long rows, MetricsModes modes, Map<Integer, Long> sizesById) {
    Map<Integer, ColumnMetrics> columns = new HashMap<>();
    sizesById.forEach(
        (id, size) -> {
          if (mode(modes, id).hasCounts()) {
            columns.put(id, FieldMetrics.sizeOnly(size));
          }
        });
    addMetrics(rows, modes, sizesById, columns);
    return new Metrics(columns);
  }

  private void addMetrics(
      long rows,
      MetricsModes modes,
      Map<Integer, Long> sizesById,
      Map<Integer, ColumnMetrics> into) {
    Type type = field.type();
    MetricsMode mode = mode(modes, field.id());
    if (type.kind() == Type.Kind.STRUCT) {
      children.forEach(child -> child.addMetrics(rows, modes, sizesById, into));
    } else if (!type.isNested() && type.kind() != Type.Kind.UNKNOWN && mode.hasCounts()) {
      ColumnMetrics exact =
          new ColumnMetrics(
              sizesById.get(field.id()),
              rows,
              rows - present,
              type.isFloatingPoint() ? nans : null,
              bound(lower),
              bound(upper));
      into.put(field.id(), FieldMetrics.under(mode, type, exact));
    }
  }

  private Object convert(Object value) {
    Type type = field.type();
    return switch (type.kind()) {
      case STRING -> Bytes.wrap(((UTF8String) value).copy().getBytes());
      case DECIMAL -> scaled((Decimal) value, (Type.Decimal) type);
      case UUID -> uuid(value.toString());
      case FIXED, BINARY, GEOMETRY, GEOGRAPHY -> Bytes.wrap(bytes(value));
      case VARIANT, STRUCT, LIST, MAP -> value;
      default -> Objects.requireNonNull(SparkValues.fromSpark(type, value));
    };
  }

  private BigDecimal scaled(Decimal value, Type.Decimal type) {
    BigDecimal scaled = value.toJavaBigDecimal().setScale(type.scale(), RoundingMode.HALF_UP);
    if (scaled.precision() > type.precision()) {
      throw EncodeErrors.outOfRange(name(), type, value);
    }
    return scaled;
  }

  private Bytes uuid(String text) {
    try {
      return Values.toBytes(Type.UUID, SparkValues.parseUuid(text));
    } catch (SeracException failure) {
      throw EncodeErrors.notAUuid(name(), failure);
    }
  }

  private byte[] bytes(Object value) {
    if (!(value instanceof byte[] bytes)) {
      return field.type() instanceof Type.Geometry
          ? ShapesSince41.geometryToWkb(value)
          : ShapesSince41.geographyToWkb(value);
    }
    if (field.type() instanceof Type.Fixed fixed && fixed.length() != bytes.length) {
      throw EncodeErrors.wrongLength(name(), fixed, bytes.length);
    }
    return bytes.clone();
  }

  private @Nullable Bytes bound(@Nullable Object value) {
    return value == null || value instanceof Bytes
        ? (Bytes) value
        : Values.toBytes(field.type(), value);
  }

  private String name() {
    return schema.fullName(field.id());
  }

  /** Planning matches delete files by the whole bounds of their paths. */
  private static MetricsMode mode(MetricsModes modes, int fieldId) {
    return ReservedFields.isReserved(fieldId) ? MetricsMode.FULL : modes.forField(fieldId);
  }

  /** In bounds, -0.0 comes before 0.0. */
  private static Comparator<Object> order(Type type) {
    return switch (type.kind()) {
      case FLOAT, DOUBLE -> Comparator.comparingDouble(value -> ((Number) value).doubleValue());
      case STRING, UUID -> Values.order(Type.BINARY);
      default -> Values.order(type);
    };
  }
}
