package dev.serac.commit.evolve;

import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import dev.serac.format.json.NameMappingJson;
import dev.serac.format.properties.ColumnProperty;
import dev.serac.format.properties.TableProperties;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The properties that name columns: per-column settings, and the name mapping. */
final class ColumnProperties {
  private ColumnProperties() {}

  /** Settings follow a renamed column and go with a dropped one; the mapping learns new names. */
  static List<Update> follow(TableMetadata base, Schema after) {
    Schema before = base.schema();
    Map<String, String> set = new LinkedHashMap<>();
    Set<String> removed = new HashSet<>();
    for (int id : before.fieldIds()) {
      for (ColumnProperty<?> property : TableProperties.perColumn()) {
        String key = property.key(before.fullName(id));
        String value = base.properties().get(key);
        if (value != null) {
          removed.add(key);
          after.field(id).ifPresent(kept -> set.put(property.key(after.fullName(id)), value));
        }
      }
    }
    NameMappingJson.in(base.properties())
        .filter(mapping -> !mapping.updatedFor(after).equals(mapping))
        .map(mapping -> NameMappingJson.toJson(mapping.updatedFor(after)))
        .ifPresent(json -> set.put(TableProperties.NAME_MAPPING.key(), json));
    return PropertyChange.updates(base, set, removed);
  }

  /** Apache Iceberg refuses to alter a table whose metrics settings name an unknown column. */
  static void checkColumnsExist(Map<String, String> properties, Schema schema) {
    String prefix = TableProperties.METRICS_COLUMN.prefix();
    Set<String> columns =
        schema.fieldIds().stream().map(schema::fullName).collect(Collectors.toSet());
    for (String key : properties.keySet()) {
      if (key.startsWith(prefix) && !columns.contains(key.substring(prefix.length()))) {
        throw EvolveErrors.settingOfMissingColumn(key, key.substring(prefix.length()));
      }
    }
  }
}
