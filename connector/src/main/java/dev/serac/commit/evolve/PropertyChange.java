package dev.serac.commit.evolve;

import com.google.common.collect.Maps;
import dev.serac.commit.MetadataChange;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import dev.serac.format.json.NameMappingJson;
import dev.serac.format.properties.TableProperties;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Sets and removes properties. Only those being set are checked, so a bad one in the table blocks
 * nothing. Setting {@code format-version} upgrades the table.
 */
public record PropertyChange(Map<String, String> set, Set<String> removed)
    implements MetadataChange {
  @Override
  public List<Update> updatesTo(TableMetadata base) {
    Map<String, String> checked = checked(set);
    ColumnProperties.checkColumnsExist(checked, base.schema());
    List<Update> updates = new ArrayList<>(upgrade(base, checked));
    updates.addAll(updates(base, stored(checked), removed));
    return updates;
  }

  static Map<String, String> checked(Map<String, String> properties) {
    Map<String, String> checked = TableProperties.check(properties);
    // Parsed now, as every later read would fail on a mapping that is not valid.
    NameMappingJson.in(checked);
    return checked;
  }

  /** Without the format version, which is a field of the metadata. */
  static Map<String, String> stored(Map<String, String> properties) {
    return new LinkedHashMap<>(
        Maps.filterKeys(properties, key -> !key.equals(TableProperties.FORMAT_VERSION.key())));
  }

  static List<Update> upgrade(TableMetadata base, Map<String, String> properties) {
    int wanted = TableProperties.FORMAT_VERSION.setIn(properties).orElse(base.formatVersion());
    if (wanted < base.formatVersion()) {
      throw EvolveErrors.downgrade(base.formatVersion(), wanted);
    }
    return wanted == base.formatVersion()
        ? List.of()
        : List.of(new Update.UpgradeFormatVersion(wanted));
  }

  /** The updates for what really differs from the base. */
  static List<Update> updates(TableMetadata base, Map<String, String> set, Set<String> removed) {
    Map<String, String> stored = base.properties();
    List<String> gone =
        stored.keySet().stream().filter(k -> removed.contains(k) && !set.containsKey(k)).toList();
    Map<String, String> changed =
        Maps.filterEntries(set, entry -> !entry.getValue().equals(stored.get(entry.getKey())));
    List<Update> updates = new ArrayList<>();
    if (!gone.isEmpty()) {
      updates.add(new Update.RemoveProperties(gone));
    }
    if (!changed.isEmpty()) {
      updates.add(new Update.SetProperties(changed));
    }
    return updates;
  }
}
