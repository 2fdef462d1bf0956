package dev.serac.commit.evolve;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A schema under change. Each step sees the ones before it, and refuses what is unsafe. */
public final class SchemaDraft {
  private final NameCase names;
  private final FreshIds ids;
  private final Set<List<String>> dropped = new LinkedHashSet<>();
  private final Set<String> added = new HashSet<>();
  private Schema schema;

  SchemaDraft(Schema schema, int lastColumnId, NameCase names) {
    this.schema = schema;
    this.ids = FreshIds.after(lastColumnId);
    this.names = names;
  }

  Schema schema() {
    return schema;
  }

  boolean has(List<String> column) {
    return columns().find(column).isPresent();
  }

  /** For a table with rows: a column that was dropped and added again would be emptied. */
  void requireNoneReplaced() {
    for (List<String> column : dropped) {
      if (added.stream().anyMatch(name -> names.same(name, String.join(".", column)))) {
        throw EvolveErrors.droppedAndAdded(String.join(".", column));
      }
    }
  }

  void add(List<String> parent, Field field) {
    List<String> column = sibling(parent, field.name());
    String name = String.join(".", column);
    if (has(column)) {
      throw EvolveErrors.columnExists(name);
    }
    if (field.required() && field.writeDefault() == null) {
      throw EvolveErrors.requiredWithoutDefault(name);
    }
    Field fresh = ids.assign(field).withDefaults(field.writeDefault(), field.writeDefault());
    editStruct(parent, fields -> fields.add(fresh));
    added.add(name);
  }

  void drop(List<String> column) {
    Field field = columns().require(column);
    requireNoIdentifierIn(field, "drop");
    editStruct(parentOf(column), fields -> fields.remove(field));
    dropped.add(column);
  }

  void rename(List<String> column, String newName) {
    Field field = columns().require(column);
    List<String> renamed = sibling(parentOf(column), newName);
    if (columns().find(renamed).filter(other -> other.id() != field.id()).isPresent()) {
      throw EvolveErrors.columnExists(String.join(".", renamed));
    }
    editStruct(
        parentOf(column), fields -> fields.set(fields.indexOf(field), field.withName(newName)));
  }

  void move(List<String> column, @Nullable String after) {
    Field field = columns().require(column);
    Field anchor = after == null ? null : columns().require(sibling(parentOf(column), after));
    if (field.equals(anchor)) {
      return;
    }
    editStruct(
        parentOf(column),
        fields -> {
          fields.remove(field);
          fields.add(anchor == null ? 0 : fields.indexOf(anchor) + 1, field);
        });
  }

  void widen(List<String> column, Type type) {
    Field field = columns().require(column);
    if (field.type().equals(type)) {
      return;
    }
    if (!SchemaRules.canWiden(field.type(), type)) {
      throw EvolveErrors.cannotWiden(schema.fullName(field.id()), field.type(), type);
    }
    Field wider =
        field
            .withType(ids.assign(type))
            .withDefaults(
                widened(type, field.initialDefault()), widened(type, field.writeDefault()));
    update(column, old -> wider);
  }

  void setRequired(List<String> column, boolean required) {
    Field field = columns().require(column);
    if (field.required() == required) {
      return;
    }
    if (required) {
      throw EvolveErrors.cannotRequire(schema.fullName(field.id()));
    }
    requireNoIdentifierIn(field, "allow nulls in");
    update(column, old -> old.withRequired(false));
  }

  void update(List<String> column, UnaryOperator<Field> change) {
    Field field = columns().require(column);
    List<Field> path = schema.path(field.id());
    setColumns(replace(schema.asStruct(), path, change.apply(field)).fields());
  }

  void setIdentifiers(List<List<String>> columns) {
    List<Field> fields = columns.stream().map(columns()::require).toList();
    fields.forEach(field -> SchemaRules.checkIdentifier(schema, field));
    schema =
        new Schema(schema.schemaId(), schema.columns(), fields.stream().map(Field::id).toList());
  }

  void dropIdentifier(List<String> column) {
    Integer id = columns().require(column).id();
    List<Integer> kept = new ArrayList<>(schema.identifierFieldIds());
    if (!kept.remove(id)) {
      throw EvolveErrors.notAnIdentifier(schema.fullName(id));
    }
    schema = new Schema(schema.schemaId(), schema.columns(), kept);
  }

  private void editStruct(List<String> parent, Consumer<List<Field>> edit) {
    Type struct = parent.isEmpty() ? schema.asStruct() : columns().require(parent).type();
    if (struct.kind() != Type.Kind.STRUCT) {
      throw EvolveErrors.notAStruct(String.join(".", parent));
    }
    List<Field> fields = new ArrayList<>(struct.fields());
    edit.accept(fields);
    if (parent.isEmpty()) {
      setColumns(fields);
    } else {
      update(parent, field -> field.withType(new Type.Struct(fields)));
    }
  }

  /** The type with another field at the end of a path that starts among its own fields. */
  private Type replace(Type type, List<Field> path, Field replacement) {
    Field step = path.get(0);
    if (type instanceof Type.MapOf map && map.key().id() == step.id()) {
      throw EvolveErrors.mapKey(schema.fullName(replacement.id()));
    }
    Field changed =
        path.size() == 1
            ? replacement
            : step.withType(replace(step.type(), path.subList(1, path.size()), replacement));
    return FreshIds.withFields(
        type, type.fields().stream().map(f -> f.id() == step.id() ? changed : f).toList());
  }

  private void requireNoIdentifierIn(Field field, String verb) {
    if (schema.identifierFieldIds().stream().anyMatch(id -> schema.path(id).contains(field))) {
      throw EvolveErrors.identifierInUse(verb, schema.fullName(field.id()));
    }
  }

  private void setColumns(List<Field> columns) {
    schema = new Schema(schema.schemaId(), columns, schema.identifierFieldIds());
  }

  private Columns columns() {
    return new Columns(schema, names);
  }

  static @Nullable Object widened(Type type, @Nullable Object value) {
    return value == null ? null : Values.widen(type, value);
  }

  private static List<String> parentOf(List<String> column) {
    return column.subList(0, column.size() - 1);
  }

  static List<String> sibling(List<String> parent, String name) {
    List<String> path = new ArrayList<>(parent);
    path.add(name);
    return path;
  }
}
