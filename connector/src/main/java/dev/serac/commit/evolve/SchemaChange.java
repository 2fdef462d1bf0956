package dev.serac.commit.evolve;

import dev.serac.commit.MetadataChange;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import java.util.ArrayList;
import java.util.List;

/** Changes to columns that make one new schema. If any is refused, none is made. */
public record SchemaChange(List<ColumnChange> changes, NameCase names) implements MetadataChange {
  public SchemaChange {
    changes = List.copyOf(changes);
  }

  @Override
  public List<Update> updatesTo(TableMetadata base) {
    Schema after = schemaAfter(base);
    List<Update> updates = new ArrayList<>(Layouts.useSchema(base, after));
    updates.addAll(ColumnProperties.follow(base, after));
    return updates;
  }

  /** The schema that this change leads to, still under the id of the one before. */
  Schema schemaAfter(TableMetadata base) {
    SchemaDraft draft = new SchemaDraft(base.schema(), base.lastColumnId(), names);
    changes.forEach(change -> change.applyTo(draft));
    if (!base.snapshots().isEmpty()) {
      draft.requireNoneReplaced();
    }
    Schema after = draft.schema();
    SchemaRules.check(base.schema(), after, base.formatVersion());
    SchemaRules.checkSourcesRemain(base, after);
    SchemaRules.checkPartitionNames(base.specs().values(), base.schema(), after);
    return after;
  }
}
