package dev.serac.commit.evolve;

import dev.serac.commit.MetadataChange;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds a partition field, drops one, or does both at once. Files keep the spec that wrote them.
 *
 * @param dropped a transform of a column, or a partition field's name as if it were a column
 */
public record PartitionChange(@Nullable Term dropped, @Nullable PartitionTerm added, NameCase names)
    implements MetadataChange {
  @Override
  public List<Update> updatesTo(TableMetadata base) {
    SpecDraft draft = SpecDraft.of(base, new Columns(base.schema(), names));
    if (dropped != null && added != null) {
      draft.replace(draft.require(dropped), added);
    } else if (dropped != null) {
      draft.drop(draft.require(dropped));
    } else if (added != null) {
      draft.add(added);
    }
    return Layouts.useSpec(base, draft.fields());
  }
}
