package dev.serac.spark.encode;

import dev.serac.error.SeracException;
import dev.serac.format.Field;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.parquet.FileLayout;
import dev.serac.parquet.ShreddedVariants;
import dev.serac.parquet.column.BinaryVector;
import dev.serac.parquet.column.ColumnBuffer;
import dev.serac.parquet.column.NumberVector;
import dev.serac.parquet.column.Words;
import dev.serac.spark.compat.ShapesSince41;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/**
 * Adds the values of one field to the buffers of its leaves. It is one class that switches on the
 * type: a class for each type would cost a call for each value that cannot be inlined.
 */
final class FieldShredder {
  private static final long NANOS_PER_MICRO = 1000;
  private static final int SHORT_BYTES = 64;
  private static final boolean LITTLE_ENDIAN = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN;

  /** How an {@link UnsafeRow} holds a value that can be taken from it without conversion. */
  private enum Slot {
    FOUR_BYTES,
    EIGHT_BYTES,
    BYTES,
    OTHER
  }

  private final FileLayout layout;
  private final Field field;
  private final Type.Kind kind;
  private final Slot slot;
  private final ColumnBuffer[] leaves;
  private final FieldShredder[] children;
  private final @Nullable VariantSplitter splitter;

  /** The definition level of the parent, which is that of a null in this field. */
  private final int nullLevel;

  /** The repetition level of a list's or a map's entries after the first. */
  private final int entryLevel;

  FieldShredder(
      FileLayout layout, List<ColumnBuffer> buffers, Field field, int definition, int repetition) {
    FileLayout.Span span = layout.span(field.id());
    this.layout = layout;
    this.field = field;
    this.kind = isSpatialAsBinary(field.type()) ? Type.Kind.BINARY : field.type().kind();
    this.slot = slotOf(field.type());
    this.leaves = buffers.subList(span.first(), span.end()).toArray(ColumnBuffer[]::new);
    this.nullLevel = definition;
    this.splitter = ShreddedVariants.isShredded(field) ? new VariantSplitter(field) : null;
    int repeated = kind == Type.Kind.LIST || kind == Type.Kind.MAP ? 1 : 0;
    this.entryLevel = repetition + repeated;
    int inner = presentLevel() + repeated;
    this.children =
        field.type().fields().stream()
            .map(child -> new FieldShredder(layout, buffers, child, inner, entryLevel))
            .toArray(FieldShredder[]::new);
  }

  /** The usual case, kept small enough to be inlined into the loop over a row's fields. */
  void addFrom(UnsafeRow row, int ordinal, int repetition) {
    if (slot == Slot.OTHER || row.isNullAt(ordinal)) {
      add(row, ordinal, repetition);
      return;
    }
    ColumnBuffer leaf = leaves[0];
    leaf.repeat(repetition);
    if (slot == Slot.BYTES) {
      long offsetAndLength = row.getLong(ordinal);
      long address = row.getBaseOffset() + (offsetAndLength >> 32);
      addPadded(row.getBaseObject(), address, (int) offsetAndLength);
    } else {
      addNumber(slot == Slot.EIGHT_BYTES ? row.getLong(ordinal) : row.getInt(ordinal));
    }
  }

  /** Adds rows of a top-level column. */
  void addColumn(ColumnVector column, int from, int to) {
    ColumnarArray cells = new ColumnarArray(column, 0, to);
    boolean copies = VectorCopy.knows(field.type());
    for (int row = from; row < to; row++) {
      if (copies) {
        row = VectorCopy.upToNull(kind, column, row, to, leaves[0].values());
      }
      if (row < to) {
        add(cells, row, 0);
      }
    }
  }

  void add(SpecializedGetters parent, int ordinal, int repetition) {
    if (kind == Type.Kind.UNKNOWN || parent.isNullAt(ordinal)) {
      if (field.required()) {
        throw EncodeErrors.nullInRequired(name());
      }
      addAbsent(nullLevel, repetition);
      return;
    }
    switch (kind) {
      case STRUCT ->
          addStruct(
              splitter == null
                  ? parent.getStruct(ordinal, children.length)
                  : splitter.split(parent.getVariant(ordinal)),
              repetition);
      case LIST -> addList(parent.getArray(ordinal), repetition);
      case MAP -> addMap(parent.getMap(ordinal), repetition);
      case VARIANT -> addVariant(parent.getVariant(ordinal), repetition);
      default -> {
        leaves[0].repeat(repetition);
        addPrimitive(parent, ordinal);
      }
    }
  }

  private void addPrimitive(SpecializedGetters parent, int ordinal) {
    switch (kind) {
      case BOOLEAN -> addNumber(parent.getBoolean(ordinal) ? 1 : 0);
      case INT, DATE -> addNumber(parent.getInt(ordinal));
      case LONG, TIMESTAMP, TIMESTAMPTZ -> addNumber(parent.getLong(ordinal));
      case FLOAT -> addNumber(Float.floatToRawIntBits(parent.getFloat(ordinal)));
      case DOUBLE -> addNumber(Double.doubleToRawLongBits(parent.getDouble(ordinal)));
      case DECIMAL -> addDecimal(parent, ordinal);
      case TIME -> addNumber(parent.getLong(ordinal) / NANOS_PER_MICRO);
      case TIMESTAMP_NS, TIMESTAMPTZ_NS -> addNanos(parent.getLong(ordinal));
      case STRING -> addString(parent.getUTF8String(ordinal));
      case UUID -> addUuid(parent.getUTF8String(ordinal));
      case FIXED -> addFixed(parent.getBinary(ordinal));
      case BINARY -> bytes().add(parent.getBinary(ordinal));
      case GEOMETRY ->
          bytes().add(ShapesSince41.geometryToWkb(ShapesSince41.geometryAt(parent, ordinal)));
      case GEOGRAPHY ->
          bytes().add(ShapesSince41.geographyToWkb(ShapesSince41.geographyAt(parent, ordinal)));
      case UNKNOWN, VARIANT, STRUCT, LIST, MAP ->
          throw new IllegalStateException(kind + " is not stored as one value");
    }
  }

  private void addAbsent(int definition, int repetition) {
    for (ColumnBuffer leaf : leaves) {
      leaf.repeat(repetition);
      leaf.addNull(definition);
    }
  }

  private void addStruct(InternalRow struct, int repetition) {
    if (struct instanceof UnsafeRow unsafe) {
      for (int i = 0; i < children.length; i++) {
        children[i].addFrom(unsafe, i, repetition);
      }
    } else {
      for (int i = 0; i < children.length; i++) {
        children[i].add(struct, i, repetition);
      }
    }
  }

  private void addList(ArrayData list, int repetition) {
    int count = list.numElements();
    if (count == 0) {
      addAbsent(presentLevel(), repetition);
    }
    for (int i = 0; i < count; i++) {
      children[0].add(list, i, i == 0 ? repetition : entryLevel);
    }
  }

  private void addMap(MapData map, int repetition) {
    int count = map.numElements();
    if (count == 0) {
      addAbsent(presentLevel(), repetition);
    }
    ArrayData keys = map.keyArray();
    ArrayData values = map.valueArray();
    for (int i = 0; i < count; i++) {
      children[0].add(keys, i, i == 0 ? repetition : entryLevel);
      children[1].add(values, i, i == 0 ? repetition : entryLevel);
    }
  }

  private void addVariant(VariantVal variant, int repetition) {
    leaves[0].repeat(repetition);
    bytes().add(variant.getMetadata());
    leaves[1].repeat(repetition);
    ((BinaryVector) leaves[1].values()).add(variant.getValue());
  }

  private void addNumber(long value) {
    ((NumberVector) leaves[0].values()).add(value);
  }

  private void addNanos(long micros) {
    try {
      addNumber(Math.multiplyExact(micros, NANOS_PER_MICRO));
    } catch (ArithmeticException overflow) {
      throw EncodeErrors.outOfRange(
          name(), field.type(), Instant.EPOCH.plus(micros, ChronoUnit.MICROS));
    }
  }

  private void addDecimal(SpecializedGetters parent, int ordinal) {
    Type.Decimal type = (Type.Decimal) field.type();
    Decimal value = parent.getDecimal(ordinal, type.precision(), type.scale());
    if (slot == Slot.EIGHT_BYTES
        && value.scale() == type.scale()
        && value.precision() <= type.precision()) {
      addNumber(value.toUnscaledLong());
      return;
    }
    BigDecimal scaled = value.toJavaBigDecimal().setScale(type.scale(), RoundingMode.HALF_UP);
    if (scaled.precision() > type.precision()) {
      throw EncodeErrors.outOfRange(name(), type, value);
    }
    if (slot == Slot.EIGHT_BYTES) {
      addNumber(scaled.unscaledValue().longValue());
    } else {
      bytes().addDecimal(scaled.unscaledValue());
    }
  }

  private void addString(UTF8String text) {
    BinaryVector target = bytes();
    int at = target.allocate(text.numBytes());
    text.writeToMemory(target.array(), Platform.BYTE_ARRAY_OFFSET + (long) at);
  }

  /** An unsafe row pads its strings to whole words, and a few words beat a call to copy them. */
  private void addPadded(Object base, long address, int length) {
    BinaryVector target = bytes();
    int at = target.allocate(length);
    byte[] array = target.array();
    if (LITTLE_ENDIAN && length <= SHORT_BYTES) {
      for (int i = 0; i < length; i += Long.BYTES) {
        Words.putLong(array, at + i, Platform.getLong(base, address + i));
      }
    } else {
      Platform.copyMemory(base, address, array, Platform.BYTE_ARRAY_OFFSET + (long) at, length);
    }
  }

  private void addUuid(UTF8String text) {
    try {
      bytes().add(Values.toBytes(Type.UUID, SparkValues.parseUuid(text.toString())).array());
    } catch (SeracException e) {
      throw EncodeErrors.notAUuid(name(), e);
    }
  }

  private void addFixed(byte[] value) {
    if (value.length != ((Type.Fixed) field.type()).length()) {
      throw EncodeErrors.wrongLength(name(), field.type(), value.length);
    }
    bytes().add(value);
  }

  private BinaryVector bytes() {
    return (BinaryVector) leaves[0].values();
  }

  private int presentLevel() {
    return field.required() ? nullLevel : nullLevel + 1;
  }

  private String name() {
    return layout.schema().fullName(field.id());
  }

  private static Slot slotOf(Type type) {
    return switch (type.kind()) {
      case INT, DATE, FLOAT -> Slot.FOUR_BYTES;
      case LONG, TIMESTAMP, TIMESTAMPTZ, DOUBLE -> Slot.EIGHT_BYTES;
      case DECIMAL ->
          ((Type.Decimal) type).precision() <= Decimal.MAX_LONG_DIGITS()
              ? Slot.EIGHT_BYTES
              : Slot.OTHER;
      case STRING, BINARY -> Slot.BYTES;
      default -> Slot.OTHER;
    };
  }

  private static boolean isSpatialAsBinary(Type type) {
    return (type instanceof Type.Geometry || type instanceof Type.Geography)
        && SparkTypes.toSpark(type).equals(DataTypes.BinaryType);
  }
}
