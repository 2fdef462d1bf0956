package dev.serac.parquet.select;

import dev.serac.format.NameMapping;
import dev.serac.format.Schema;
import dev.serac.parquet.select.StoredColumn.Place;
import dev.serac.parquet.select.StoredColumn.Shape;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Reads a file's schema as {@link StoredColumn}s, and gives them their field ids. */
public final class StoredColumns {
  private StoredColumns() {}

  /**
   * The file's columns as one struct.
   *
   * @param mapping names the columns that have no id in the file
   * @param wanted names the nested fields of a file without ids, if the mapping is empty
   */
  public static StoredColumn of(MessageType schema, NameMapping mapping, Schema wanted) {
    boolean anonymous =
        mapping.entries().isEmpty()
            && schema.getFields().stream().allMatch(field -> field.getId() == null);
    return single(
        schema, new Place(List.of(), 0, 0), null, anonymous ? byPosition(schema, wanted) : mapping);
  }

  /** Tables that were migrated before there were name mappings number their columns from 1. */
  private static NameMapping byPosition(MessageType schema, Schema wanted) {
    List<NameMapping.Entry> entries = new ArrayList<>();
    for (Type column : schema.getFields()) {
      int id = entries.size() + 1;
      Schema nested =
          Schema.of(wanted.field(id).map(field -> field.type().fields()).orElse(List.of()));
      entries.add(new NameMapping.Entry(id, List.of(column.getName()), NameMapping.of(nested)));
    }
    return new NameMapping(entries);
  }

  /** A child of {@code parent}, which the mapping knows as {@code name}. */
  private static StoredColumn member(Type type, Place parent, String name, NameMapping mapping) {
    Integer id =
        type.getId() != null ? Integer.valueOf(type.getId().intValue()) : mappedId(mapping, name);
    NameMapping nested = nested(mapping, name);
    Place place = descend(parent, type);
    if (!type.isRepetition(Repetition.REPEATED)) {
      return single(type, place, id, nested);
    }
    // A repeated field outside a LIST group is a required list of required elements.
    Place list = new Place(place.path(), parent.repetitionLevel(), parent.definitionLevel());
    StoredColumn element = single(type, place, null, nested(nested, "element"));
    return new StoredColumn(Shape.LIST, type, list, id, List.of(element));
  }

  /** One value of a type, whether or not the type repeats. */
  private static StoredColumn single(
      Type type, Place place, @Nullable Integer id, NameMapping mapping) {
    if (type.isPrimitive()) {
      return new StoredColumn(Shape.LEAF, type, place, id, List.of());
    }
    GroupType group = type.asGroupType();
    LogicalTypeAnnotation annotation = group.getLogicalTypeAnnotation();
    if (annotation instanceof ListLogicalTypeAnnotation) {
      return new StoredColumn(Shape.LIST, type, place, id, List.of(element(group, place, mapping)));
    }
    if (annotation instanceof MapLogicalTypeAnnotation
        || annotation instanceof MapKeyValueTypeAnnotation) {
      GroupType entry = group.getType(0).asGroupType();
      Place entries = descend(place, entry);
      List<StoredColumn> parts = new ArrayList<>();
      for (int i = 0; i < entry.getFieldCount(); i++) {
        parts.add(member(entry.getType(i), entries, i == 0 ? "key" : "value", mapping));
      }
      return new StoredColumn(Shape.MAP, type, place, id, parts);
    }
    List<StoredColumn> fields =
        group.getFields().stream().map(f -> member(f, place, f.getName(), mapping)).toList();
    return new StoredColumn(Shape.STRUCT, type, place, id, fields);
  }

  /** Follows the backward-compatibility rules for lists in Parquet's LogicalTypes.md. */
  private static StoredColumn element(GroupType list, Place place, NameMapping mapping) {
    Type repeated = list.getType(0);
    Place entries = descend(place, repeated);
    boolean twoLevels =
        repeated.isPrimitive()
            || repeated.asGroupType().getFieldCount() != 1
            || repeated.asGroupType().getType(0).isRepetition(Repetition.REPEATED)
            || repeated.getName().equals("array")
            || repeated.getName().equals(list.getName() + "_tuple");
    return twoLevels
        ? single(repeated, entries, null, nested(mapping, "element"))
        : member(repeated.asGroupType().getType(0), entries, "element", mapping);
  }

  private static Place descend(Place parent, Type child) {
    List<String> path = new ArrayList<>(parent.path());
    path.add(child.getName());
    return new Place(
        path,
        parent.repetitionLevel() + (child.isRepetition(Repetition.REPEATED) ? 1 : 0),
        parent.definitionLevel() + (child.isRepetition(Repetition.REQUIRED) ? 0 : 1));
  }

  private static @Nullable Integer mappedId(NameMapping mapping, String name) {
    return mapping.find(name).map(NameMapping.Entry::fieldId).orElse(null);
  }

  private static NameMapping nested(NameMapping mapping, String name) {
    return mapping.find(name).map(NameMapping.Entry::children).orElse(NameMapping.EMPTY);
  }
}
