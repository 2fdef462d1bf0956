package dev.serac.commit;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableName;
import java.util.List;

/** Commits each change to a table straight to the catalog. Safe for threads. */
public record Committer(Catalog catalog, TableName name) implements TableCommitter {
  @Override
  public Table latest() {
    return catalog.loadTable(name);
  }

  @Override
  public Table commit(Table base, Change change) {
    Workspace workspace = new Workspace();
    workspace.own(change.ownedFiles());
    Participant table =
        Participant.changing(base, workspace, latest -> change.proposeOn(latest, workspace));
    return new CommitLoop(catalog, List.of(table)).run().get(0);
  }
}
