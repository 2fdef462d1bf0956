package dev.serac.spark;

import dev.serac.catalog.Catalog;
import dev.serac.commit.Staging;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Version;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.jspecify.annotations.Nullable;

/** A table being created or replaced. Nobody else sees it until its rows have been written. */
final class StagedSeracTable extends SeracTable implements StagedTable {
  private final Staging staging;

  StagedSeracTable(Catalog catalog, Staging staging) {
    super(
        new OpenTable(catalog.name(), staging.latest(), Version.MAIN, staging),
        false,
        catalog.options());
    this.staging = staging;
  }

  @Override
  public @Nullable String version() {
    return null;
  }

  @Override
  public void commitStagedChanges() {
    staging.publish();
  }

  @Override
  public void abortStagedChanges() {
    staging.abort();
  }
}
