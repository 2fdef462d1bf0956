package dev.serac.spark.session;

import dev.serac.catalog.Table;
import dev.serac.commit.TableCommitter;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.storage.Storage;
import java.util.Optional;

/** A table as one statement sees it. It stays on the driver. */
public record OpenTable(
    String catalogName, Table table, Version version, TableCommitter committer) {

  /** With the catalog's name, as plans and messages show it. */
  public String name() {
    return catalogName + "." + table.name();
  }

  public TableMetadata metadata() {
    return table.metadata();
  }

  public Storage storage() {
    return table.storage();
  }

  public Schema schema() {
    return version.schema(metadata());
  }

  public Optional<Snapshot> snapshot() {
    return version.snapshot(metadata());
  }

  public OpenTable at(Version other) {
    return new OpenTable(catalogName, table, other, committer);
  }

  public OpenTable with(Table newer) {
    return new OpenTable(catalogName, newer, version, committer);
  }

  /** Asks the catalog for the table as it is now. */
  public OpenTable refreshed() {
    return with(committer.latest());
  }

  @Override
  public String toString() {
    return name();
  }
}
