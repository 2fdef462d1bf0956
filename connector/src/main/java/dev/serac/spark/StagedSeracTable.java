package dev.serac.spark;

import dev.serac.commit.Staging;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Version;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.jspecify.annotations.Nullable;

/** A table being created or replaced. Nobody else sees it until its rows have been written. */
final class StagedSeracTable extends SeracTable implements StagedTable {
  private final TableLoader loader;
  private final Staging staging;

  StagedSeracTable(TableLoader loader, Staging staging) {
    super(
        new OpenTable(loader.catalog().name(), staging.latest(), Version.MAIN, staging),
        false,
        loader.catalog().options());
    this.loader = loader;
    this.staging = staging;
  }

  /** None, or Spark would try to reload it from the catalog. */
  @Override
  public @Nullable String version() {
    return null;
  }

  /** From Spark 4.2, two of the interfaces have a default for this. */
  @Override
  public CustomTaskMetric[] reportDriverMetrics() {
    return new CustomTaskMetric[0];
  }

  @Override
  public void commitStagedChanges() {
    loader.publish(staging);
  }

  @Override
  public void abortStagedChanges() {
    staging.abort();
  }
}
