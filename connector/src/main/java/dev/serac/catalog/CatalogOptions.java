package dev.serac.catalog;

import dev.serac.format.properties.ValueType;
import dev.serac.storage.Locations;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A catalog's configuration. Keys match in any letter case. It holds secrets: never print it. */
public final class CatalogOptions {
  private final String catalogName;
  private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** The keys should be in the case that the user typed, which drivers and properties need. */
  public CatalogOptions(String catalogName, Map<String, String> options) {
    this.catalogName = catalogName;
    options.forEach((key, value) -> values.put(key.strip(), value));
  }

  /** These options, with others over them. */
  public CatalogOptions with(Map<String, String> overrides) {
    CatalogOptions merged = new CatalogOptions(catalogName, values);
    merged.values.putAll(overrides);
    return merged;
  }

  public String catalogName() {
    return catalogName;
  }

  /** A key as the user's Spark configuration has it. */
  public String fullKey(String key) {
    return "spark.sql.catalog." + catalogName + "." + key;
  }

  /** Without the blanks around it. An empty value counts as none. */
  public Optional<String> text(String key) {
    return Optional.ofNullable(values.get(key)).map(String::strip).filter(text -> !text.isEmpty());
  }

  public <T> Optional<T> value(String key, ValueType<T> type) {
    return text(key).map(text -> type.parse(fullKey(key), text));
  }

  /** Absolute, as it goes into table metadata, and without a slash at its end. */
  public Optional<String> warehouse() {
    return text("warehouse")
        .map(
            path ->
                Locations.isLocal(path) && !path.startsWith("file:")
                    ? Locations.localPath(path).toString()
                    : Locations.trim(path));
  }

  /** The options that start with a prefix, without it, and with their values as typed. */
  public Map<String, String> withPrefix(String prefix) {
    Map<String, String> found = new LinkedHashMap<>();
    values.forEach(
        (key, value) -> {
          if (key.regionMatches(true, 0, prefix, 0, prefix.length())) {
            found.put(key.substring(prefix.length()), value);
          }
        });
    return found;
  }

  public Map<String, String> asMap() {
    return Collections.unmodifiableMap(values);
  }

  /** A new table's properties: these, over {@code table-default.*}, under the overrides. */
  public Map<String, String> newTableProperties(Map<String, String> given) {
    return layered("table", given);
  }

  public Map<String, String> newViewProperties(Map<String, String> given) {
    return layered("view", given);
  }

  private Map<String, String> layered(String kind, Map<String, String> given) {
    Map<String, String> properties = withPrefix(kind + "-default.");
    properties.putAll(given);
    properties.putAll(withPrefix(kind + "-override."));
    return properties;
  }
}
