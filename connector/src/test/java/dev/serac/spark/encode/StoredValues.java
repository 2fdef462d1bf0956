package dev.serac.spark.encode;

import dev.serac.format.Bytes;
import dev.serac.format.Field;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.example.data.Group;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.unsafe.types.VariantVal;

/** Spark's rows and parquet-mr's records in one form: nested lists of single values. */
public final class StoredValues {
  private StoredValues() {}

  public static List<Object> ofRow(List<Field> fields, SpecializedGetters row) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      values.add(of(fields.get(i).type(), row, i));
    }
    return values;
  }

  static List<Object> ofRecord(List<Field> fields, Group record) {
    List<Object> values = new ArrayList<>();
    for (Field field : fields) {
      boolean present =
          record.getType().containsField(field.name())
              && record.getFieldRepetitionCount(field.name()) > 0;
      values.add(present ? of(field, record) : null);
    }
    return values;
  }

  private static Object of(Type type, SpecializedGetters parent, int ordinal) {
    if (parent.isNullAt(ordinal)) {
      return null;
    }
    List<Field> fields = type.fields();
    return switch (type.kind()) {
      case STRUCT -> ofRow(fields, parent.getStruct(ordinal, fields.size()));
      case LIST -> entries(fields, parent.getArray(ordinal));
      case MAP -> {
        MapData map = parent.getMap(ordinal);
        yield entries(fields, map.keyArray(), map.valueArray());
      }
      case VARIANT -> {
        VariantVal variant = parent.getVariant(ordinal);
        yield List.of(Bytes.wrap(variant.getMetadata()), Bytes.wrap(variant.getValue()));
      }
      default -> SparkValues.fromSpark(type, parent.get(ordinal, SparkTypes.toSpark(type)));
    };
  }

  private static List<Object> entries(List<Field> fields, ArrayData... arrays) {
    List<Object> entries = new ArrayList<>();
    for (int i = 0; i < arrays[0].numElements(); i++) {
      List<Object> entry = new ArrayList<>();
      for (int part = 0; part < arrays.length; part++) {
        entry.add(of(fields.get(part).type(), arrays[part], i));
      }
      entries.add(entry);
    }
    return entries;
  }

  private static Object of(Field field, Group parent) {
    String name = field.name();
    Type type = field.type();
    return switch (type.kind()) {
      case STRUCT -> ofRecord(type.fields(), parent.getGroup(name, 0));
      case LIST, MAP -> {
        Group group = parent.getGroup(name, 0);
        List<Object> entries = new ArrayList<>();
        for (int i = 0; i < group.getFieldRepetitionCount(0); i++) {
          entries.add(ofRecord(type.fields(), group.getGroup(0, i)));
        }
        yield entries;
      }
      case VARIANT -> {
        Group group = parent.getGroup(name, 0);
        yield List.of(bytes(group, "metadata"), bytes(group, "value"));
      }
      case BOOLEAN -> parent.getBoolean(name, 0);
      case INT, DATE -> parent.getInteger(name, 0);
      case FLOAT -> parent.getFloat(name, 0);
      case DOUBLE -> parent.getDouble(name, 0);
      case STRING, UUID, FIXED, BINARY -> Values.fromBytes(type, bytes(parent, name));
      case DECIMAL -> {
        Type.Decimal decimal = (Type.Decimal) type;
        BigInteger unscaled =
            decimal.precision() > 18
                ? new BigInteger(bytes(parent, name).array())
                : new BigInteger(parent.getValueToString(parent.getType().getFieldIndex(name), 0));
        yield new BigDecimal(unscaled, decimal.scale());
      }
      default -> parent.getLong(name, 0);
    };
  }

  private static Bytes bytes(Group group, String name) {
    return Bytes.wrap(group.getBinary(name, 0).getBytes());
  }
}
