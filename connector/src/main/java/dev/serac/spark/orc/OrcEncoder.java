package dev.serac.spark.orc;

import dev.serac.format.Bytes;
import dev.serac.spark.encode.FieldValues;
import dev.serac.spark.encode.RowErrors;
import java.math.BigDecimal;
import java.util.List;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.unsafe.types.VariantVal;

/** Puts rows into the vectors of the schema that {@link OrcSchemas} gives. */
final class OrcEncoder {
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long MILLIS_PER_SECOND = 1000;

  private OrcEncoder() {}

  static void putStruct(FieldValues struct, InternalRow row, ColumnVector[] vectors, int at) {
    List<FieldValues> fields = struct.children();
    int stored = 0;
    for (int i = 0; i < fields.size(); i++) {
      if (OrcSchemas.isStored(fields.get(i).field())) {
        putField(fields.get(i), row, i, vectors[stored++], at);
      }
    }
  }

  private static void putField(
      FieldValues field, SpecializedGetters parent, int ordinal, ColumnVector vector, int at) {
    Object value = field.take(parent, ordinal);
    vector.isNull[at] = value == null;
    if (value == null) {
      vector.noNulls = false;
    } else {
      putValue(field, value, vector, at);
    }
  }

  private static void putValue(FieldValues field, Object value, ColumnVector vector, int at) {
    switch (field.field().type().kind()) {
      case BOOLEAN -> ((LongColumnVector) vector).vector[at] = (Boolean) value ? 1 : 0;
      case INT, LONG, DATE, TIME ->
          ((LongColumnVector) vector).vector[at] = ((Number) value).longValue();
      case FLOAT, DOUBLE ->
          ((DoubleColumnVector) vector).vector[at] = ((Number) value).doubleValue();
      case DECIMAL ->
          ((DecimalColumnVector) vector).vector[at].set(HiveDecimal.create((BigDecimal) value));
      case TIMESTAMP, TIMESTAMPTZ ->
          putTimestamp(field, (Long) value, MICROS_PER_SECOND, vector, at);
      case TIMESTAMP_NS, TIMESTAMPTZ_NS ->
          putTimestamp(field, (Long) value, NANOS_PER_SECOND, vector, at);
      case STRING, UUID, FIXED, BINARY, GEOMETRY, GEOGRAPHY ->
          putBytes(((Bytes) value).array(), vector, at);
      case VARIANT -> {
        ColumnVector[] parts = ((StructColumnVector) vector).fields;
        putBytes(((VariantVal) value).getMetadata().clone(), parts[0], at);
        putBytes(((VariantVal) value).getValue().clone(), parts[1], at);
      }
      case STRUCT ->
          putStruct(field, (InternalRow) value, ((StructColumnVector) vector).fields, at);
      case LIST -> {
        ListColumnVector list = (ListColumnVector) vector;
        int first = append(list, at, ((ArrayData) value).numElements());
        putAll(field.children().get(0), (ArrayData) value, list.child, first);
      }
      case MAP -> {
        MapColumnVector map = (MapColumnVector) vector;
        int first = append(map, at, ((MapData) value).numElements());
        putAll(field.children().get(0), ((MapData) value).keyArray(), map.keys, first);
        putAll(field.children().get(1), ((MapData) value).valueArray(), map.values, first);
      }
      case UNKNOWN -> throw new IllegalStateException("The type unknown has no values");
    }
  }

  private static void putBytes(byte[] bytes, ColumnVector vector, int at) {
    ((BytesColumnVector) vector).setRef(at, bytes, 0, bytes.length);
  }

  private static void putTimestamp(
      FieldValues field, long ticks, long ticksPerSecond, ColumnVector vector, int at) {
    TimestampColumnVector timestamps = (TimestampColumnVector) vector;
    timestamps.time[at] = Math.floorDiv(ticks, ticksPerSecond / MILLIS_PER_SECOND);
    // ORC rounds seconds towards zero, and so cannot tell this second from the next.
    if (timestamps.time[at] > -MILLIS_PER_SECOND && timestamps.time[at] < 0) {
      throw RowErrors.lastSecondOf1969(field.field());
    }
    timestamps.nanos[at] =
        (int) (Math.floorMod(ticks, ticksPerSecond) * (NANOS_PER_SECOND / ticksPerSecond));
  }

  /** Returns where the new entries start. */
  private static int append(MultiValuedColumnVector entries, int at, int count) {
    int first = entries.childCount;
    entries.offsets[at] = first;
    entries.lengths[at] = count;
    entries.childCount += count;
    return first;
  }

  private static void putAll(FieldValues field, ArrayData values, ColumnVector vector, int first) {
    int end = first + values.numElements();
    if (vector.isNull.length < end) {
      vector.ensureSize(end + end / 2, /* preserveData= */ true);
    }
    for (int i = 0; i < values.numElements(); i++) {
      putField(field, values, i, vector, first + i);
    }
  }
}
