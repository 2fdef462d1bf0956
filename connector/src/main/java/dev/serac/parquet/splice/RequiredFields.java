package dev.serac.parquet.splice;

import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.parquet.select.StoredColumn;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Optional fields that a file stores as required. Apache Iceberg writes them so whenever Spark
 * knows that a query has no null there. Their pages have no levels, and can be copied only into a
 * file that stores the fields as required too.
 */
public record RequiredFields(Set<Integer> ids) {
  public static final RequiredFields NONE = new RequiredFields(Set.of());

  static RequiredFields in(StoredColumn file, List<Field> columns) {
    Set<Integer> ids = new HashSet<>();
    collect(new Type.Struct(columns), file, ids);
    return new RequiredFields(ids);
  }

  public boolean isEmpty() {
    return ids.isEmpty();
  }

  public RequiredFields alsoIn(RequiredFields other) {
    Set<Integer> common = new HashSet<>(ids);
    common.retainAll(other.ids);
    return new RequiredFields(common);
  }

  /** The schema with these fields required. */
  public Schema applyTo(Schema schema) {
    return isEmpty() ? schema : Schema.of(applyTo(schema.columns()));
  }

  private List<Field> applyTo(List<Field> fields) {
    return fields.stream().map(this::applyTo).toList();
  }

  private Field applyTo(Field field) {
    List<Field> children = applyTo(field.type().fields());
    Type type =
        switch (field.type().kind()) {
          case STRUCT -> new Type.Struct(children);
          case LIST -> new Type.ListOf(children.get(0));
          case MAP -> new Type.MapOf(children.get(0), children.get(1));
          default -> field.type();
        };
    return field.withType(type).withRequired(field.required() || ids.contains(field.id()));
  }

  private static void collect(Type parent, StoredColumn stored, Set<Integer> ids) {
    boolean struct = parent.kind() == Type.Kind.STRUCT;
    int parentLevel = stored.place().definitionLevel() + (struct ? 0 : 1);
    for (int i = 0; i < parent.fields().size(); i++) {
      Field field = parent.fields().get(i);
      Optional<StoredColumn> child =
          struct ? stored.field(field) : stored.children().stream().skip(i).findFirst();
      if (child.isEmpty()
          || field.type().kind() == Type.Kind.UNKNOWN
          || ReservedFields.isReserved(field.id())) {
        continue;
      }
      if (!field.required() && child.get().place().definitionLevel() == parentLevel) {
        ids.add(field.id());
      }
      collect(field.type(), child.get(), ids);
    }
  }
}
