package dev.serac.parquet.select;

import dev.serac.format.Bytes;
import dev.serac.format.Type;
import dev.serac.format.Values;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * A leaf whose stored values stand for the table's one for one and in the same order, so that its
 * bounds, dictionaries and bloom filters can answer a filter.
 */
public record StoredValues(ColumnDescriptor column, Type type) {
  /** Empty where values are converted on reading, as INT96 and milliseconds are. */
  public static Optional<StoredValues> of(StoredColumn leaf, Type type) {
    if (leaf.shape() != StoredColumn.Shape.LEAF || leaf.place().repetitionLevel() > 0) {
      return Optional.empty();
    }
    PrimitiveTypeName stored = leaf.type().asPrimitiveType().getPrimitiveTypeName();
    LogicalTypeAnnotation annotation = leaf.type().getLogicalTypeAnnotation();
    boolean signed = !(annotation instanceof IntLogicalTypeAnnotation ints) || ints.isSigned();
    boolean bytes =
        stored == PrimitiveTypeName.BINARY || stored == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
    boolean same =
        switch (type.kind()) {
          case BOOLEAN -> stored == PrimitiveTypeName.BOOLEAN;
          case INT, DATE -> stored == PrimitiveTypeName.INT32 && signed;
          case LONG ->
              (stored == PrimitiveTypeName.INT32 || stored == PrimitiveTypeName.INT64) && signed;
          case FLOAT -> stored == PrimitiveTypeName.FLOAT;
          case DOUBLE -> stored == PrimitiveTypeName.FLOAT || stored == PrimitiveTypeName.DOUBLE;
          case TIMESTAMP, TIMESTAMPTZ ->
              annotation instanceof TimestampLogicalTypeAnnotation timestamps
                  && timestamps.getUnit() == TimeUnit.MICROS;
          case DECIMAL ->
              annotation instanceof DecimalLogicalTypeAnnotation decimals
                  && decimals.getScale() == ((Type.Decimal) type).scale();
          case STRING, BINARY, FIXED ->
              bytes && !(annotation instanceof DecimalLogicalTypeAnnotation);
          case UUID -> stored == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
          default -> false;
        };
    return same ? Optional.of(new StoredValues(leaf.descriptor(), type)) : Optional.empty();
  }

  /** A bound or a dictionary entry as a single value, or null if it is none. */
  @Nullable Object decode(byte[] plain) {
    Bytes bytes = Bytes.wrap(plain);
    if (type instanceof Type.Decimal decimal && isInteger()) {
      return BigDecimal.valueOf((Long) Values.fromBytes(Type.LONG, bytes), decimal.scale());
    }
    if (type.kind() == Type.Kind.UUID && plain.length != 16) {
      return null;
    }
    Object value = Values.fromBytes(type, bytes);
    // Bytes that are not UTF-8, such as a bound cut inside a letter, lose their order as a String.
    return value instanceof String text && text.indexOf('\uFFFD') >= 0 ? null : value;
  }

  @Nullable Object decode(Dictionary dictionary, int id) {
    return switch (storedType()) {
      case INT32 -> decode(Values.toBytes(Type.INT, dictionary.decodeToInt(id)).array());
      case INT64 -> decode(Values.toBytes(Type.LONG, dictionary.decodeToLong(id)).array());
      case FLOAT -> Values.widen(type, dictionary.decodeToFloat(id));
      case DOUBLE -> dictionary.decodeToDouble(id);
      case BOOLEAN -> dictionary.decodeToBoolean(id);
      default -> decode(dictionary.decodeToBinary(id).getBytes());
    };
  }

  /** Empty where equal values may be stored as different bytes, as 0.0 and -0.0 are. */
  OptionalLong hash(BloomFilter filter, Object value) {
    if (isInteger()) {
      long number =
          value instanceof BigDecimal decimal
              ? decimal.movePointRight(((Type.Decimal) type).scale()).longValue()
              : ((Number) value).longValue();
      return OptionalLong.of(
          storedType() == PrimitiveTypeName.INT32
              ? filter.hash((int) number)
              : filter.hash(number));
    }
    return switch (type.kind()) {
      case STRING, BINARY, FIXED, UUID ->
          OptionalLong.of(
              filter.hash(Binary.fromConstantByteArray(Values.toBytes(type, value).array())));
      default -> OptionalLong.empty();
    };
  }

  private boolean isInteger() {
    return storedType() == PrimitiveTypeName.INT32 || storedType() == PrimitiveTypeName.INT64;
  }

  private PrimitiveTypeName storedType() {
    return column.getPrimitiveType().getPrimitiveTypeName();
  }
}
