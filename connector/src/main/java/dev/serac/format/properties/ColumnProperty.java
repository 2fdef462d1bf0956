package dev.serac.format.properties;

import java.util.Map;
import java.util.Optional;

/** A property that is set for each column: its key is a prefix and the column's dotted name. */
public record ColumnProperty<T>(String prefix, ValueType<T> type) {
  public String key(String column) {
    return prefix + column;
  }

  public Optional<T> in(Map<String, String> properties, String column) {
    return Optional.ofNullable(properties.get(key(column)))
        .map(text -> type.parse(key(column), text));
  }
}
