package dev.serac.spark.read.orc;

import dev.serac.format.Field;
import dev.serac.format.Type;
import dev.serac.spark.convert.SparkValues;
import dev.serac.spark.orc.OrcSchemas;
import dev.serac.spark.read.file.Constants;
import dev.serac.spark.read.file.FileErrors;
import dev.serac.spark.read.rows.FieldLookup;
import dev.serac.spark.read.rows.StoredValues;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/** Makes, from a file's own schema, the decoders that give the projection's values. */
final class OrcDecoders {
  private static final long MICROS_PER_SECOND = 1_000_000;

  interface ValueDecoder {
    @Nullable Object read(ColumnVector vector, int at);
  }

  private final Constants constants;
  private final boolean[] included;

  OrcDecoders(Constants constants, TypeDescription root) {
    this.constants = constants;
    this.included = new boolean[root.getMaximumId() + 1];
    included[root.getId()] = true;
  }

  /** By ORC's column id, whether a decoder made so far reads the column. */
  boolean[] included() {
    return included;
  }

  ValueDecoder struct(List<Field> fields, TypeDescription stored, FieldLookup lookup) {
    Map<Integer, Integer> storedById = new HashMap<>();
    for (int i = 0; i < stored.getFieldNames().size(); i++) {
      Integer id = OrcSchemas.fieldId(stored.getChildren().get(i));
      storedById.put(lookup.fieldId(id, stored.getFieldNames().get(i)), i);
    }
    ValueDecoder[] decoders = new ValueDecoder[fields.size()];
    for (int i = 0; i < decoders.length; i++) {
      Integer index = storedById.get(fields.get(i).id());
      if (index == null) {
        Object absent = constants.sparkValue(fields.get(i));
        decoders[i] = (vector, at) -> absent;
      } else {
        FieldLookup inner = lookup.below(stored.getFieldNames().get(index));
        ValueDecoder child = of(fields.get(i), stored.getChildren().get(index), inner);
        decoders[i] = (vector, at) -> child.read(((StructColumnVector) vector).fields[index], at);
      }
    }
    return (vector, at) -> {
      @Nullable Object[] values = new Object[decoders.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = decoders[i].read(vector, at);
      }
      return new GenericInternalRow(values);
    };
  }

  private ValueDecoder of(Field field, TypeDescription stored, FieldLookup lookup) {
    included[stored.getId()] = true;
    ValueDecoder decoder = present(field.type(), stored, lookup);
    if (decoder == null) {
      throw FileErrors.wrongType(field, stored);
    }
    return (vector, at) -> {
      boolean isNull = !vector.noNulls && vector.isNull[vector.isRepeating ? 0 : at];
      // A struct's fields have a value for each row, even where the struct says that it repeats.
      boolean repeats = vector.isRepeating && !(vector instanceof StructColumnVector);
      return isNull ? null : decoder.read(vector, repeats ? 0 : at);
    };
  }

  private @Nullable ValueDecoder present(Type type, TypeDescription stored, FieldLookup lookup) {
    List<TypeDescription> parts = stored.getChildren();
    if (type instanceof Type.ListOf list && stored.getCategory() == Category.LIST) {
      ValueDecoder element = of(list.element(), parts.get(0), lookup.below("element"));
      return (vector, at) -> entries(element, vector, at, ((ListColumnVector) vector).child);
    }
    if (type instanceof Type.MapOf map && stored.getCategory() == Category.MAP) {
      ValueDecoder key = of(map.key(), parts.get(0), lookup.below("key"));
      ValueDecoder value = of(map.value(), parts.get(1), lookup.below("value"));
      return (vector, at) ->
          new ArrayBasedMapData(
              entries(key, vector, at, ((MapColumnVector) vector).keys),
              entries(value, vector, at, ((MapColumnVector) vector).values));
    }
    if (type instanceof Type.Struct && stored.getCategory() == Category.STRUCT) {
      return struct(type.fields(), stored, lookup);
    }
    return type.kind() == Type.Kind.UNKNOWN ? (vector, at) -> null : leaf(type, stored);
  }

  /** Null if such a stored value is not of the type, and was not before a promotion. */
  private @Nullable ValueDecoder leaf(Type type, TypeDescription stored) {
    Type.Kind kind = type.kind();
    boolean isTimestamp = kind.name().startsWith("TIMESTAMP");
    return switch (stored.getCategory()) {
      case BOOLEAN -> kind == Type.Kind.BOOLEAN ? (vector, at) -> number(vector, at) != 0 : null;
      case BYTE, SHORT, INT ->
          kind == Type.Kind.INT || kind == Type.Kind.LONG ? narrow(type) : null;
      case DATE -> kind == Type.Kind.DATE || isTimestamp ? narrow(type) : null;
      // Spark's own ORC files have timestamps without a zone as microseconds.
      case LONG ->
          kind == Type.Kind.LONG || kind == Type.Kind.TIME || kind == Type.Kind.TIMESTAMP
              ? (vector, at) -> SparkValues.toSpark(type, number(vector, at))
              : null;
      case FLOAT, DOUBLE -> {
        if (kind == Type.Kind.FLOAT && stored.getCategory() == Category.FLOAT) {
          yield (vector, at) -> (float) ((DoubleColumnVector) vector).vector[at];
        }
        yield kind == Type.Kind.DOUBLE
            ? (vector, at) -> ((DoubleColumnVector) vector).vector[at]
            : null;
      }
      case DECIMAL ->
          type instanceof Type.Decimal decimal
              ? (vector, at) ->
                  StoredValues.decimal(
                      decimal,
                      ((DecimalColumnVector) vector).vector[at].getHiveDecimal().bigDecimalValue())
              : null;
      case TIMESTAMP, TIMESTAMP_INSTANT -> isTimestamp ? OrcDecoders::micros : null;
      case STRING, VARCHAR, CHAR, BINARY ->
          StoredValues.fromBytes(type)
              .<ValueDecoder>map(convert -> (vector, at) -> convert.apply(bytes(vector, at)))
              .orElse(null);
      case STRUCT -> kind == Type.Kind.VARIANT ? variant(stored) : null;
      default -> null;
    };
  }

  private @Nullable ValueDecoder variant(TypeDescription stored) {
    int metadata = stored.getFieldNames().indexOf("metadata");
    int value = stored.getFieldNames().indexOf("value");
    if (metadata < 0 || value < 0) {
      return null;
    }
    Arrays.fill(included, stored.getId(), stored.getMaximumId() + 1, true);
    return (vector, at) -> {
      ColumnVector[] parts = ((StructColumnVector) vector).fields;
      return new VariantVal(bytes(parts[value], at), bytes(parts[metadata], at));
    };
  }

  private static GenericArrayData entries(
      ValueDecoder decoder, ColumnVector vector, int at, ColumnVector child) {
    MultiValuedColumnVector entries = (MultiValuedColumnVector) vector;
    @Nullable Object[] values = new Object[Math.toIntExact(entries.lengths[at])];
    for (int i = 0; i < values.length; i++) {
      values[i] = decoder.read(child, (int) entries.offsets[at] + i);
    }
    return new GenericArrayData(values);
  }

  private static ValueDecoder narrow(Type type) {
    return (vector, at) -> SparkValues.toSpark(type, (int) number(vector, at));
  }

  private static long number(ColumnVector vector, int at) {
    return ((LongColumnVector) vector).vector[at];
  }

  /** The milliseconds of the second are in both fields. */
  private static long micros(ColumnVector vector, int at) {
    TimestampColumnVector timestamps = (TimestampColumnVector) vector;
    return Math.floorDiv(timestamps.time[at], 1000) * MICROS_PER_SECOND
        + Math.floorDiv(timestamps.nanos[at], 1000);
  }

  private static byte[] bytes(ColumnVector vector, int row) {
    BytesColumnVector bytes = (BytesColumnVector) vector;
    int at = vector.isRepeating ? 0 : row;
    return bytes.length[at] == 0
        ? new byte[0]
        : Arrays.copyOfRange(bytes.vector[at], bytes.start[at], bytes.start[at] + bytes.length[at]);
  }
}
