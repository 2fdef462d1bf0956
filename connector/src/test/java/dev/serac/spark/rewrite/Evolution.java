package dev.serac.spark.rewrite;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import dev.serac.spark.encode.RandomRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;

/** Random changes of schema at any depth, and what old rows mean after them. */
record Evolution(Random random, RandomRows values) {

  Schema evolve(Schema schema) {
    return Schema.of(evolve(schema.columns()));
  }

  static InternalRow project(List<Field> from, InternalRow row, List<Field> to) {
    Object[] values = new Object[to.size()];
    List<Integer> oldIds = from.stream().map(Field::id).toList();
    for (int i = 0; i < values.length; i++) {
      Field field = to.get(i);
      int old = oldIds.indexOf(field.id());
      values[i] =
          old < 0
              ? SparkValues.toSpark(field.type(), field.initialDefault())
              : projectValue(from.get(old).type(), row, old, field.type());
    }
    return new GenericInternalRow(values);
  }

  private List<Field> evolve(List<Field> fields) {
    List<Field> evolved = new ArrayList<>();
    for (Field field : fields) {
      if (random.nextInt(8) > 0) {
        evolved.add(evolve(random.nextInt(5) == 0 ? field.withName(field.name() + "x") : field));
      }
    }
    if (evolved.isEmpty() || random.nextBoolean()) {
      Field added = values.optionalField();
      if (Values.hasOrder(added.type()) && random.nextBoolean()) {
        Object value = values.row(Schema.of(added)).get(0, SparkTypes.toSpark(added.type()));
        added = added.withDefaults(SparkValues.fromSpark(added.type(), value), null);
      }
      evolved.add(added);
    }
    Collections.shuffle(evolved, random);
    return evolved;
  }

  private Field evolve(Field field) {
    Type type = field.type();
    boolean widens = random.nextBoolean();
    Type evolved =
        switch (type.kind()) {
          case STRUCT -> new Type.Struct(evolve(type.fields()));
          case LIST -> new Type.ListOf(evolve(type.fields().get(0)));
          case MAP -> new Type.MapOf(type.fields().get(0), evolve(type.fields().get(1)));
          case INT -> widens ? Type.LONG : type;
          case FLOAT -> widens ? Type.DOUBLE : type;
          case DECIMAL -> {
            Type.Decimal old = (Type.Decimal) type;
            yield new Type.Decimal(Math.min(38, old.precision() + random.nextInt(14)), old.scale());
          }
          default -> type;
        };
    return field.withType(evolved).withRequired(field.required() && random.nextBoolean());
  }

  private static Object projectValue(Type from, SpecializedGetters parent, int ordinal, Type to) {
    if (parent.isNullAt(ordinal)) {
      return null;
    }
    Object value = parent.get(ordinal, SparkTypes.toSpark(from));
    return switch (from.kind()) {
      case STRUCT -> project(from.fields(), (InternalRow) value, to.fields());
      case LIST -> project(from, (ArrayData) value, 0, to);
      case MAP ->
          new ArrayBasedMapData(
              ((MapData) value).keyArray(), project(from, ((MapData) value).valueArray(), 1, to));
      case INT, FLOAT -> Values.widen(to, value);
      default -> value;
    };
  }

  private static ArrayData project(Type from, ArrayData array, int part, Type to) {
    return new GenericArrayData(
        IntStream.range(0, array.numElements())
            .mapToObj(
                i ->
                    projectValue(
                        from.fields().get(part).type(), array, i, to.fields().get(part).type()))
            .toArray());
  }
}
