package dev.serac.spark.read.avro;

import dev.serac.format.Field;
import dev.serac.format.Type;
import dev.serac.spark.avro.AvroSchemas;
import dev.serac.spark.read.file.Constants;
import dev.serac.spark.read.file.FileErrors;
import dev.serac.spark.read.rows.FieldLookup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.Decoder;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.jspecify.annotations.Nullable;

/** Makes, from a file's own schema, the decoders that give the projection's values. */
record AvroDecoders(Constants constants) {

  interface ValueDecoder {
    @Nullable Object read(Decoder in) throws IOException;
  }

  ValueDecoder struct(List<Field> fields, Schema stored, FieldLookup lookup) {
    Map<Integer, Integer> unseen = new HashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      unseen.put(fields.get(i).id(), i);
    }
    int[] ordinals = new int[stored.getFields().size()];
    ValueDecoder[] decoders = new ValueDecoder[ordinals.length];
    for (Schema.Field column : stored.getFields()) {
      Integer storedId =
          column.getObjectProp(AvroSchemas.FIELD_ID) instanceof Number id ? id.intValue() : null;
      Integer ordinal = unseen.remove(lookup.fieldId(storedId, column.name()));
      ordinals[column.pos()] = ordinal == null ? -1 : ordinal;
      decoders[column.pos()] =
          ordinal == null
              ? skipping(column.schema())
              : of(fields.get(ordinal), column.schema(), lookup.below(column.name()));
    }
    @Nullable Object[] absent = new Object[fields.size()];
    unseen.values().forEach(i -> absent[i] = constants.sparkValue(fields.get(i)));
    return in -> {
      @Nullable Object[] values = absent.clone();
      for (int i = 0; i < decoders.length; i++) {
        Object value = decoders[i].read(in);
        if (ordinals[i] >= 0) {
          values[ordinals[i]] = value;
        }
      }
      return new GenericInternalRow(values);
    };
  }

  private ValueDecoder of(Field field, Schema stored, FieldLookup lookup) {
    if (stored.getType() == Schema.Type.NULL || field.type().kind() == Type.Kind.UNKNOWN) {
      return skipping(stored);
    }
    if (stored.getType() == Schema.Type.UNION) {
      List<ValueDecoder> branches =
          stored.getTypes().stream().map(branch -> of(field, branch, lookup)).toList();
      return in -> branches.get(in.readIndex()).read(in);
    }
    ValueDecoder decoder =
        field.type().isNested()
            ? nested(field.type(), stored, lookup)
            : AvroLeaves.of(field.type(), stored);
    if (decoder == null) {
      throw FileErrors.wrongType(field, stored);
    }
    return decoder;
  }

  private @Nullable ValueDecoder nested(Type type, Schema stored, FieldLookup lookup) {
    if (type instanceof Type.ListOf list && stored.getType() == Schema.Type.ARRAY) {
      return list(of(list.element(), stored.getElementType(), lookup.below("element")));
    }
    if (type instanceof Type.MapOf map && stored.getType() == Schema.Type.MAP) {
      return map(map, Schema.create(Schema.Type.STRING), stored.getValueType(), lookup);
    }
    if (type instanceof Type.MapOf map && isArrayOfPairs(stored)) {
      List<Schema.Field> pair = stored.getElementType().getFields();
      return map(map, pair.get(0).schema(), pair.get(1).schema(), lookup);
    }
    return type instanceof Type.Struct && stored.getType() == Schema.Type.RECORD
        ? struct(type.fields(), stored, lookup)
        : null;
  }

  private static ValueDecoder list(ValueDecoder element) {
    return in -> {
      List<@Nullable Object> elements = new ArrayList<>();
      for (long count = in.readArrayStart(); count > 0; count = in.arrayNext()) {
        for (long i = 0; i < count; i++) {
          elements.add(element.read(in));
        }
      }
      return new GenericArrayData(elements.toArray());
    };
  }

  /** A map and an array of pairs have the same bytes. */
  private ValueDecoder map(
      Type.MapOf type, Schema storedKey, Schema storedValue, FieldLookup lookup) {
    ValueDecoder key = of(type.key(), storedKey, lookup.below("key"));
    ValueDecoder value = of(type.value(), storedValue, lookup.below("value"));
    return in -> {
      List<@Nullable Object> keys = new ArrayList<>();
      List<@Nullable Object> values = new ArrayList<>();
      for (long count = in.readMapStart(); count > 0; count = in.mapNext()) {
        for (long i = 0; i < count; i++) {
          keys.add(key.read(in));
          values.add(value.read(in));
        }
      }
      return new ArrayBasedMapData(
          new GenericArrayData(keys.toArray()), new GenericArrayData(values.toArray()));
    };
  }

  private static boolean isArrayOfPairs(Schema stored) {
    return stored.getType() == Schema.Type.ARRAY
        && stored.getElementType().getType() == Schema.Type.RECORD
        && stored.getElementType().getFields().size() == 2;
  }

  private static ValueDecoder skipping(Schema stored) {
    return in -> {
      GenericDatumReader.skip(stored, in);
      return null;
    };
  }
}
