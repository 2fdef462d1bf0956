package dev.serac.commit.evolve;

import dev.serac.format.Field;
import dev.serac.format.Type;
import java.util.List;

/** Hands out field ids that a table has never used. */
public final class FreshIds {
  private int lastId;

  private FreshIds(int lastId) {
    this.lastId = lastId;
  }

  public static FreshIds after(int lastId) {
    return new FreshIds(lastId);
  }

  int next() {
    return ++lastId;
  }

  /** The type with new ids at every depth: siblings first, then what is nested in them. */
  public Type assign(Type type) {
    List<Field> siblings = type.fields().stream().map(field -> field.withId(next())).toList();
    return withFields(
        type, siblings.stream().map(field -> field.withType(assign(field.type()))).toList());
  }

  Field assign(Field field) {
    return field.withId(next()).withType(assign(field.type()));
  }

  /** A struct, list or map with other fields in the place of its own. */
  static Type withFields(Type type, List<Field> fields) {
    return switch (type.kind()) {
      case STRUCT -> new Type.Struct(fields);
      case LIST -> new Type.ListOf(fields.get(0));
      case MAP -> new Type.MapOf(fields.get(0), fields.get(1));
      default -> type;
    };
  }
}
