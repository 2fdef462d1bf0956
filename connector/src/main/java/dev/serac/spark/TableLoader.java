package dev.serac.spark;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableName;
import dev.serac.commit.Committer;
import dev.serac.commit.Staging;
import dev.serac.commit.TableCommitter;
import dev.serac.format.TableMetadata;
import dev.serac.spark.changes.ChangesTable;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.metadata.MetadataTables;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Version;
import dev.serac.spark.transaction.Transaction;
import dev.serac.spark.version.Versions;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.connector.catalog.Identifier;

/**
 * Finds what a name stands for: a table or, in a table's name with one more part, a metadata table
 * or a version of it. The catalog is asked every time, so no statement sees a stale table.
 */
record TableLoader(Catalog catalog, Optional<Transaction> transaction) {
  OpenTable open(Identifier identifier) {
    TableName name = SparkNames.tableName(identifier);
    return find(name).orElseThrow(() -> CatalogErrors.tableNotFound(name));
  }

  /** Creates an empty table. */
  OpenTable create(TableName name, TableMetadata initial) {
    Optional<Table> created =
        transaction.isEmpty() ? catalog.createDirectly(name, initial) : Optional.empty();
    return created.map(this::open).orElseGet(() -> publish(Staging.create(catalog, name, initial)));
  }

  /** Publishes a new table, or leaves that to the open transaction. */
  OpenTable publish(Staging created) {
    return transaction
        .map(open -> open(open.create(catalog, created)))
        .orElseGet(() -> open(created.publish()));
  }

  private OpenTable open(TableCommitter inTransaction) {
    return new OpenTable(catalog.name(), inTransaction.latest(), Version.MAIN, inTransaction);
  }

  private OpenTable open(Table table) {
    return new OpenTable(
        catalog.name(),
        table,
        Version.MAIN,
        new RecachingCommitter(catalog.name(), new Committer(catalog, table.name())));
  }

  /** A table by its bare name, which shows the session's audit branch if it has one. */
  SeracTable current(OpenTable table) {
    return SeracTable.current(table.at(Versions.ofSession(table)), catalog.options());
  }

  org.apache.spark.sql.connector.catalog.Table load(Identifier identifier)
      throws NoSuchTableException {
    Optional<OpenTable> table = find(SparkNames.tableName(identifier));
    if (table.isPresent()) {
      return current(table.get());
    }
    OpenTable parent = parent(identifier);
    Optional<Version> version = Versions.ofSuffix(parent, identifier.name());
    if (version.isPresent()) {
      return SeracTable.chosen(parent.at(version.get()), catalog.options());
    }
    return metadataTable(parent, identifier);
  }

  org.apache.spark.sql.connector.catalog.Table loadVersion(Identifier identifier, String version)
      throws NoSuchTableException {
    return travel(identifier, table -> Versions.ofIdOrRef(table, version));
  }

  org.apache.spark.sql.connector.catalog.Table loadAsOf(Identifier identifier, long timestampMicros)
      throws NoSuchTableException {
    return travel(identifier, table -> Versions.asOf(table, Math.floorDiv(timestampMicros, 1000)));
  }

  private org.apache.spark.sql.connector.catalog.Table travel(
      Identifier identifier, Function<OpenTable, Version> choose) throws NoSuchTableException {
    Optional<OpenTable> table = find(SparkNames.tableName(identifier));
    if (table.isPresent()) {
      return SeracTable.chosen(table.get().at(choose.apply(table.get())), catalog.options());
    }
    OpenTable parent = parent(identifier);
    if (Versions.ofSuffix(parent, identifier.name()).isPresent()) {
      throw SparkErrors.versionTwice(identifier);
    }
    return metadataTable(parent.at(choose.apply(parent)), identifier);
  }

  private static org.apache.spark.sql.connector.catalog.Table metadataTable(
      OpenTable parent, Identifier identifier) throws NoSuchTableException {
    if (identifier.name().equalsIgnoreCase(ChangesTable.NAME)) {
      return new ChangesTable(parent, MetadataColumns.of(parent.metadata()));
    }
    return MetadataTables.load(parent, identifier.name())
        .orElseThrow(() -> new NoSuchTableException(identifier));
  }

  private OpenTable parent(Identifier identifier) throws NoSuchTableException {
    List<String> levels = List.of(identifier.namespace());
    int last = levels.size() - 1;
    Optional<OpenTable> parent =
        last < 0
            ? Optional.empty()
            : find(new TableName(levels.subList(0, last), levels.get(last)));
    return parent.orElseThrow(() -> new NoSuchTableException(identifier));
  }

  Optional<OpenTable> find(TableName given) {
    TableName name = withoutCatalog(given);
    return transaction.isPresent()
        ? transaction.get().use(catalog, name).map(this::open)
        : catalog.findTable(name).map(this::open);
  }

  boolean exists(TableName name) {
    return catalog.tableExists(name) || transaction.filter(t -> t.uses(catalog, name)).isPresent();
  }

  /** Spark leaves the catalog's name in the target of {@code RENAME TO}, and may then load that. */
  TableName withoutCatalog(TableName name) {
    List<String> levels = name.namespace();
    boolean startsWithCatalog =
        levels.size() > 1
            && levels.get(0).equalsIgnoreCase(catalog.name())
            && !catalog.namespaces().exists(levels.subList(0, 2));
    return startsWithCatalog ? new TableName(levels.subList(1, levels.size()), name.name()) : name;
  }
}
