package dev.serac.parquet.select;

import dev.serac.format.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * A part of a file's schema, with the many spellings of lists and maps read for what they mean: a
 * list has its element as its one child, a map its key and its value.
 */
public final class StoredColumn {
  public enum Shape {
    LEAF,
    STRUCT,
    LIST,
    MAP
  }

  /** Where a column sits in the file's tree, and its highest levels there. */
  public record Place(List<String> path, int repetitionLevel, int definitionLevel) {}

  private final Shape shape;
  private final Type type;
  private final Place place;
  private final @Nullable Integer fieldId;
  private final List<StoredColumn> children;
  private final Map<Integer, StoredColumn> childrenById = new HashMap<>();

  StoredColumn(
      Shape shape, Type type, Place place, @Nullable Integer fieldId, List<StoredColumn> children) {
    this.shape = shape;
    this.type = type;
    this.place = place;
    this.fieldId = fieldId;
    this.children = children;
    for (StoredColumn child : children) {
      // An id in the file counts for more than one that a name suggests.
      if (child.fieldId != null
          && (child.type.getId() != null || !childrenById.containsKey(child.fieldId))) {
        childrenById.put(child.fieldId, child);
      }
    }
  }

  public Shape shape() {
    return shape;
  }

  public Type type() {
    return type;
  }

  public Place place() {
    return place;
  }

  public List<StoredColumn> children() {
    return children;
  }

  /** The child of this struct that holds a field of the table. */
  public Optional<StoredColumn> field(Field field) {
    return Optional.ofNullable(childrenById.get(field.id()));
  }

  /** What a path of struct fields leads to. */
  public Optional<StoredColumn> field(List<Field> path) {
    Optional<StoredColumn> column = Optional.of(this);
    for (Field field : path) {
      column = column.flatMap(parent -> parent.field(field));
    }
    return column;
  }

  public Optional<StoredColumn> child(String name) {
    return children.stream().filter(child -> child.type.getName().equals(name)).findFirst();
  }

  public ColumnDescriptor descriptor() {
    return descriptor(type.asPrimitiveType());
  }

  /** Describes this leaf as having another annotation. */
  public ColumnDescriptor descriptor(PrimitiveType readAs) {
    return new ColumnDescriptor(
        place.path.toArray(String[]::new), readAs, place.repetitionLevel, place.definitionLevel);
  }
}
