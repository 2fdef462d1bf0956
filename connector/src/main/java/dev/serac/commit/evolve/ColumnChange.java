package dev.serac.commit.evolve;

import dev.serac.format.Field;
import dev.serac.format.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a {@link SchemaChange}. A column is given by the names on the path to it. */
public sealed interface ColumnChange {
  void applyTo(SchemaDraft draft);

  /**
   * Adds a field at the end of a struct. Its ids are replaced, and its write default also becomes
   * the value of existing rows.
   *
   * @param parent empty for the table itself
   */
  record Add(List<String> parent, Field field) implements ColumnChange {
    @Override
    public void applyTo(SchemaDraft draft) {
      draft.add(parent, field);
    }
  }

  record Drop(List<String> column, boolean ifExists) implements ColumnChange {
    @Override
    public void applyTo(SchemaDraft draft) {
      if (!ifExists || draft.has(column)) {
        draft.drop(column);
      }
    }
  }

  record Rename(List<String> column, String newName) implements ColumnChange {
    @Override
    public void applyTo(SchemaDraft draft) {
      draft.rename(column, newName);
    }
  }

  /** Moves a field behind the sibling {@code after}, or to the front if that is null. */
  record Move(List<String> column, @Nullable String after) implements ColumnChange {
    @Override
    public void applyTo(SchemaDraft draft) {
      draft.move(column, after);
    }
  }

  record Widen(List<String> column, Type type) implements ColumnChange {
    @Override
    public void applyTo(SchemaDraft draft) {
      draft.widen(column, type);
    }
  }

  record SetRequired(List<String> column, boolean required) implements ColumnChange {
    @Override
    public void applyTo(SchemaDraft draft) {
      draft.setRequired(column, required);
    }
  }

  record Comment(List<String> column, @Nullable String doc) implements ColumnChange {
    @Override
    public void applyTo(SchemaDraft draft) {
      draft.update(column, field -> field.withDoc(doc));
    }
  }

  /** Changes what future writes fill in. Existing rows keep their values. */
  record SetDefault(List<String> column, @Nullable Object value) implements ColumnChange {
    @Override
    public void applyTo(SchemaDraft draft) {
      draft.update(column, field -> field.withDefaults(field.initialDefault(), value));
    }
  }

  /** Replaces the identifier fields. */
  record SetIdentifiers(List<List<String>> columns) implements ColumnChange {
    @Override
    public void applyTo(SchemaDraft draft) {
      draft.setIdentifiers(columns);
    }
  }

  record DropIdentifiers(List<List<String>> columns) implements ColumnChange {
    @Override
    public void applyTo(SchemaDraft draft) {
      columns.forEach(draft::dropIdentifier);
    }
  }
}
