package dev.serac.format;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The field ids of columns in files that have none, by name, for one level of nesting. The parts of
 * lists and maps are named {@code element}, {@code key} and {@code value}.
 */
public record NameMapping(List<Entry> entries) implements Serializable {
  public static final NameMapping EMPTY = new NameMapping(List.of());

  /** All the names that one field has had. Without an id, the column is not in the table. */
  public record Entry(@Nullable Integer fieldId, List<String> names, NameMapping children)
      implements Serializable {
    public Entry {
      names = List.copyOf(names);
    }
  }

  public NameMapping {
    entries = List.copyOf(entries);
  }

  public static NameMapping of(Schema schema) {
    return EMPTY.updatedFor(schema);
  }

  /** The entry with exactly this name. */
  public Optional<Entry> find(String name) {
    return entries.stream().filter(entry -> entry.names().contains(name)).findFirst();
  }

  /** This mapping after a schema change: new fields and names are added, and old ones kept. */
  public NameMapping updatedFor(Schema schema) {
    return updatedFor(schema.columns());
  }

  private NameMapping updatedFor(List<Field> fields) {
    List<Entry> updated = new ArrayList<>(entries);
    for (Field field : fields) {
      Entry old = new Entry(field.id(), List.of(), EMPTY);
      int position = 0;
      while (position < updated.size() && !isFor(updated.get(position), field)) {
        position++;
      }
      if (position < updated.size()) {
        old = updated.remove(position);
      }
      // A name stays with the field that had it first. Imported files still hold that field's
      // values under it, and would show them in a new column that took the name over.
      boolean taken = updated.stream().anyMatch(other -> other.names().contains(field.name()));
      List<String> names =
          taken
              ? old.names()
              : Stream.concat(old.names().stream(), Stream.of(field.name())).distinct().toList();
      updated.add(
          position, new Entry(field.id(), names, old.children().updatedFor(field.type().fields())));
    }
    return new NameMapping(updated);
  }

  private static boolean isFor(Entry entry, Field field) {
    return entry.fieldId() != null && entry.fieldId() == field.id();
  }
}
