package dev.serac.format;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table's columns, or a projection of them, with look-ups by id and by name at any depth. */
public final class Schema implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The most levels of nesting that a column may have, itself included. */
  public static final int MAX_DEPTH = 100;

  private final int schemaId;
  private final Type.Struct struct;
  private final List<Integer> identifierFieldIds;
  private transient volatile @Nullable Map<Integer, List<Field>> pathsById;

  public Schema(int schemaId, List<Field> columns, Collection<Integer> identifierFieldIds) {
    this.schemaId = schemaId;
    this.struct = new Type.Struct(columns);
    this.identifierFieldIds = identifierFieldIds.stream().distinct().sorted().toList();
  }

  public static Schema of(List<Field> columns) {
    return new Schema(0, columns, List.of());
  }

  public static Schema of(Field... columns) {
    return of(List.of(columns));
  }

  public int schemaId() {
    return schemaId;
  }

  public List<Field> columns() {
    return struct.fields();
  }

  public Type.Struct asStruct() {
    return struct;
  }

  public List<Integer> identifierFieldIds() {
    return identifierFieldIds;
  }

  public Schema withSchemaId(int newId) {
    return new Schema(newId, columns(), identifierFieldIds);
  }

  /** This schema with more columns at its end. */
  public Schema plus(List<Field> more) {
    List<Field> all = new ArrayList<>(columns());
    all.addAll(more);
    return new Schema(schemaId, all, identifierFieldIds);
  }

  /** The ids of all fields at any depth, each parent before its children. */
  public Set<Integer> fieldIds() {
    return paths().keySet();
  }

  public int highestFieldId() {
    return fieldIds().stream().mapToInt(Integer::intValue).max().orElse(0);
  }

  public Optional<Field> field(int id) {
    List<Field> path = path(id);
    return path.isEmpty() ? Optional.empty() : Optional.of(path.get(path.size() - 1));
  }

  /** The field that these names lead to. Letter case counts only where it tells two apart. */
  public Optional<Field> field(List<String> names) {
    Optional<Field> found = Optional.empty();
    Type parent = struct;
    for (String name : names) {
      found = new Type.Struct(parent.fields()).field(name);
      if (found.isEmpty()) {
        break;
      }
      parent = found.get().type();
    }
    return found;
  }

  /** The fields from a column down to the one with this id; empty if the schema lacks it. */
  public List<Field> path(int id) {
    return paths().getOrDefault(id, List.of());
  }

  /** The names on the {@link #path} to a field, joined by dots. */
  public String fullName(int id) {
    return path(id).stream().map(Field::name).collect(Collectors.joining("."));
  }

  private Map<Integer, List<Field>> paths() {
    Map<Integer, List<Field>> paths = pathsById;
    if (paths == null) {
      Map<Integer, List<Field>> index = new LinkedHashMap<>();
      index(struct, List.of(), index);
      paths = Collections.unmodifiableMap(index);
      pathsById = paths;
    }
    return paths;
  }

  private static void index(Type type, List<Field> parents, Map<Integer, List<Field>> index) {
    for (Field field : type.fields()) {
      List<Field> path = new ArrayList<>(parents);
      path.add(field);
      index.put(field.id(), List.copyOf(path));
      index(field.type(), path, index);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Schema that
        && schemaId == that.schemaId
        && struct.equals(that.struct)
        && identifierFieldIds.equals(that.identifierFieldIds);
  }

  @Override
  public int hashCode() {
    return Objects.hash(schemaId, struct, identifierFieldIds);
  }

  @Override
  public String toString() {
    return struct.toString();
  }
}
