package dev.serac.commit.evolve;

import dev.serac.commit.MetadataChange;
import dev.serac.format.SortField;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import dev.serac.format.properties.DistributionMode;
import dev.serac.format.properties.TableProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sets how future writes sort and distribute their rows.
 *
 * @param keys empty for no order
 * @param distribution null to leave it as it is
 */
public record WriteOrderChange(
    List<SortKey> keys, @Nullable DistributionMode distribution, NameCase names)
    implements MetadataChange {
  @Override
  public List<Update> updatesTo(TableMetadata base) {
    List<Update> updates =
        new ArrayList<>(Layouts.useOrder(base, bind(keys, new Columns(base.schema(), names))));
    if (distribution != null) {
      String mode = distribution.name().toLowerCase(Locale.ROOT);
      Map<String, String> set = Map.of(TableProperties.DISTRIBUTION_MODE.key(), mode);
      updates.addAll(PropertyChange.updates(base, set, Set.of()));
    }
    return updates;
  }

  static List<SortField> bind(List<SortKey> keys, Columns columns) {
    return keys.stream()
        .map(
            key ->
                new SortField(
                    columns.source(key.term()).id(),
                    key.term().transform(),
                    !key.descending(),
                    key.nullsFirst()))
        .toList();
  }
}
