package dev.serac.commit;

import dev.serac.catalog.Table;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import dev.serac.format.Updates;
import java.util.List;

/** Changes of which each is made to the result of the one before, all in one commit. */
public record Sequence(List<Change> steps) implements Change {
  public Sequence {
    steps = List.copyOf(steps);
  }

  @Override
  public Proposal proposeOn(Table base, Workspace workspace) {
    Proposal whole = Proposal.NOTHING;
    Table table = base;
    for (int i = 0; i < steps.size(); i++) {
      Proposal step = steps.get(i).proposeOn(table, workspace.ofStep(i));
      whole = whole.then(step);
      table = staged(table, step.updates());
    }
    return whole;
  }

  @Override
  public List<String> ownedFiles() {
    return steps.stream().flatMap(step -> step.ownedFiles().stream()).toList();
  }

  /** The table as it would be after these updates. */
  public static Table staged(Table base, List<Update> updates) {
    return updates.isEmpty()
        ? base
        : new Table(base.name(), null, applied(base.metadata(), updates), base.storage());
  }

  static TableMetadata applied(TableMetadata base, List<Update> updates) {
    return updates.isEmpty() ? base : Updates.apply(base, updates, System.currentTimeMillis());
  }
}
