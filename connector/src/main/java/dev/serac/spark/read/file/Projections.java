package dev.serac.spark.read.file;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Cuts schemas down and joins them, by field id. */
public final class Projections {
  private Projections() {}

  /** The fields with these ids, and the structs around them. Other ids are passed over. */
  public static Schema select(Schema schema, Collection<Integer> fieldIds) {
    Schema selected = Schema.of();
    for (int fieldId : fieldIds.stream().sorted().toList()) {
      List<Field> path = schema.path(fieldId);
      if (!path.isEmpty()) {
        selected = union(selected, Schema.of(only(path)));
      }
    }
    return selected;
  }

  /** The first field of a path through structs, with nothing in it but the rest of the path. */
  public static Field only(List<Field> path) {
    Field field = path.get(0);
    return path.size() == 1
        ? field
        : field.withType(new Type.Struct(List.of(only(path.subList(1, path.size())))));
  }

  /** The first schema, with what only the second has added at the end of each struct. */
  public static Schema union(Schema first, Schema second) {
    return second.columns().isEmpty() ? first : Schema.of(union(first.columns(), second.columns()));
  }

  private static List<Field> union(List<Field> first, List<Field> second) {
    Map<Integer, Integer> positions = new HashMap<>();
    first.forEach(field -> positions.put(field.id(), positions.size()));
    List<Field> fields = new ArrayList<>(first);
    for (Field field : second) {
      Integer position = positions.get(field.id());
      if (position == null) {
        fields.add(field);
      } else if (field.type() instanceof Type.Struct more) {
        Field known = fields.get(position);
        fields.set(
            position, known.withType(new Type.Struct(union(known.type().fields(), more.fields()))));
      }
    }
    return fields;
  }
}
