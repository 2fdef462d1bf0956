package dev.serac.commit.evolve;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import java.util.List;
import java.util.Optional;

/** Finds the columns that a statement names. */
record Columns(Schema schema, NameCase names) {
  Optional<Field> find(List<String> path) {
    Optional<Field> found = Optional.empty();
    Type parent = schema.asStruct();
    for (String name : path) {
      found = child(parent, name, names);
      if (found.isEmpty()) {
        break;
      }
      parent = found.get().type();
    }
    return found;
  }

  Field require(List<String> path) {
    return find(path).orElseThrow(() -> EvolveErrors.columnNotFound(path, schema));
  }

  /** The column of a partition field or sort key, which must have one fitting value per row. */
  Field source(Term term) {
    Field source = require(term.column());
    if (isRepeated(schema, source)) {
      throw EvolveErrors.badSource(term, "the field is inside an array or a map");
    }
    if (!term.transform().accepts(source.type())) {
      throw EvolveErrors.badSource(
          term, "invalid source type " + source.type() + " for transform " + term.transform());
    }
    return source;
  }

  static Optional<Field> child(Type parent, String name, NameCase names) {
    return parent.fields().stream()
        .filter(field -> field.name().equals(name))
        .findFirst()
        .or(() -> parent.fields().stream().filter(f -> names.same(f.name(), name)).findFirst());
  }

  static boolean isRepeated(Schema schema, Field field) {
    List<Field> path = schema.path(field.id());
    return path.subList(0, path.size() - 1).stream()
        .anyMatch(parent -> parent.type().kind() != Type.Kind.STRUCT);
  }
}
