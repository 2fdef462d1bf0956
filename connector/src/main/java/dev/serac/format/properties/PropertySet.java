package dev.serac.format.properties;

import dev.serac.error.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The properties known for one kind of object, gathered as their constants are declared. */
final class PropertySet {
  private final Map<String, Property<?>> byKey = new LinkedHashMap<>();
  private final List<ColumnProperty<?>> perColumn = new ArrayList<>();

  <T> Property<T> add(Property<T> property) {
    byKey.put(property.key(), property);
    return property;
  }

  <T> ColumnProperty<T> add(ColumnProperty<T> property) {
    perColumn.add(property);
    return property;
  }

  List<Property<?>> properties() {
    return List.copyOf(byKey.values());
  }

  List<ColumnProperty<?>> perColumn() {
    return List.copyOf(perColumn);
  }

  Map<String, String> check(Map<String, String> changed) {
    Map<String, String> checked = new LinkedHashMap<>();
    changed.forEach(
        (typedKey, text) -> {
          String key = typedKey.strip();
          Optional<ValueType<?>> type = typeOf(key);
          if (type.isPresent()) {
            type.get().parse(key, text);
            // Other engines fail on blanks that we forgive.
            checked.put(key, type.get() == ValueType.TEXT ? text : text.strip());
          } else if (isOurs(key)) {
            List<String> ours = byKey.keySet().stream().filter(PropertySet::isOurs).toList();
            throw PropertyErrors.unknownKey(key, ours);
          } else {
            checked.put(typedKey, text);
          }
        });
    return checked;
  }

  Map<String, String> nearMisses(Map<String, String> properties) {
    Map<String, String> meant = new TreeMap<>();
    for (String key : properties.keySet()) {
      if (typeOf(key).isEmpty()) {
        Spelling.nearMiss(key, byKey.keySet()).ifPresent(known -> meant.put(key, known));
      }
    }
    return meant;
  }

  Map<String, String> badValues(Map<String, String> properties) {
    Map<String, String> remedies = new TreeMap<>();
    properties.forEach(
        (key, text) ->
            typeOf(key)
                .filter(type -> type.tryParse(text).isEmpty())
                .ifPresent(type -> remedies.put(key, type.remedy(text))));
    return remedies;
  }

  private Optional<ValueType<?>> typeOf(String key) {
    Property<?> property = byKey.get(key);
    if (property != null) {
      return Optional.of(property.type());
    }
    return perColumn.stream()
        .filter(column -> key.startsWith(column.prefix()))
        .findFirst()
        .map(ColumnProperty::type);
  }

  private static boolean isOurs(String key) {
    return key.toLowerCase(Locale.ROOT).startsWith("serac.");
  }
}
