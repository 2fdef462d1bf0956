package dev.serac.commit.evolve;

import dev.serac.commit.MetadataChange;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.Type;
import dev.serac.format.Update;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Makes room for incoming rows, by name and at any depth: fields that the table lacks are added as
 * optional, and narrower ones are widened. Nothing is dropped, moved or made optional.
 *
 * @param incoming its field ids do not matter
 */
public record SchemaUnion(Type.Struct incoming, NameCase names) implements MetadataChange {
  @Override
  public List<Update> updatesTo(TableMetadata base) {
    return changeTo(base).updatesTo(base);
  }

  /** The columns that the table would have, with the ids that a commit on this base gives them. */
  public Schema schemaAfter(TableMetadata base) {
    return changeTo(base).schemaAfter(base);
  }

  private SchemaChange changeTo(TableMetadata base) {
    List<ColumnChange> changes = new ArrayList<>();
    unite(List.of(), base.schema().asStruct(), incoming, changes);
    return new SchemaChange(changes, names);
  }

  private void unite(List<String> path, Type stored, Type arriving, List<ColumnChange> changes) {
    if (!stored.isNested() || stored.kind() != arriving.kind()) {
      if (!holds(stored, arriving)) {
        changes.add(new ColumnChange.Widen(path, optional(arriving)));
      }
      return;
    }
    for (Field field : arriving.fields()) {
      Optional<Field> match = Columns.child(stored, field.name(), names);
      if (match.isPresent()) {
        List<String> child = SchemaDraft.sibling(path, match.get().name());
        unite(child, match.get().type(), field.type(), changes);
      } else {
        changes.add(new ColumnChange.Add(path, optional(field)));
      }
    }
  }

  /** Whether a column can stay as it is, as a write converts such values to it. */
  private static boolean holds(Type stored, Type arriving) {
    if (SchemaRules.canWiden(arriving, stored)) {
      return true;
    }
    boolean whole = arriving.kind() == Type.Kind.INT || arriving.kind() == Type.Kind.LONG;
    return switch (stored.kind()) {
      case UUID -> arriving.kind() == Type.Kind.STRING;
      case FIXED -> arriving.kind() == Type.Kind.BINARY;
      case FLOAT, DOUBLE -> whole || arriving.kind() == Type.Kind.DECIMAL;
      case DECIMAL ->
          whole
              || (arriving instanceof Type.Decimal decimal
                  && decimal.scale() < ((Type.Decimal) stored).scale());
      default -> false;
    };
  }

  /** A query's NOT NULL says only that these rows have no nulls, not that later ones will not. */
  private static Field optional(Field field) {
    return field.withRequired(false).withType(optional(field.type()));
  }

  private static Type optional(Type type) {
    return type instanceof Type.MapOf map
        ? new Type.MapOf(map.key(), optional(map.value()))
        : FreshIds.withFields(type, type.fields().stream().map(SchemaUnion::optional).toList());
  }
}
