package dev.serac.catalog;

import dev.serac.format.TableMetadata;
import dev.serac.storage.Storage;
import java.util.List;
import java.util.Optional;

/**
 * The tables, views and namespaces under one name. It lives on the driver and is safe for threads.
 *
 * <p>Every failure is a {@link dev.serac.error.SeracException}, whose code tells a missing or
 * existing object from a catalog that cannot be reached.
 */
public interface Catalog extends AutoCloseable {
  String name();

  CatalogOptions options();

  /** For files that belong to no table yet. A table's own are reached by {@link Table#storage}. */
  Storage storage();

  Namespaces namespaces();

  Views views();

  /** Sorted by name, and without views. */
  List<TableName> listTables(List<String> namespace);

  /** One spelling for all that name the same table. Most catalogs tell letter cases apart. */
  default TableName canonical(TableName name) {
    return name;
  }

  /** Reads no metadata, so it also answers for a damaged table. */
  boolean tableExists(TableName name);

  /** The table as it is now: the catalog is asked on every call. A view is not a table. */
  Optional<Table> findTable(TableName name);

  default Table loadTable(TableName name) {
    return findTable(name).orElseThrow(() -> CatalogErrors.tableNotFound(name));
  }

  /**
   * A folder for a new table without LOCATION, which it shares with no other. Where a server
   * chooses, it is a stand-in that {@link #stageCreate} and {@link Views#create} replace.
   */
  String newTableLocation(TableName name);

  /** Refuses, before any file is written, a table that the catalog could not commit to. */
  default void checkWritable(TableName name) {}

  /**
   * Creates an empty table in one step, where that is not the same as staging and committing it.
   * Otherwise it does nothing, and returns nothing.
   */
  default Optional<Table> createDirectly(TableName name, TableMetadata initial) {
    return Optional.empty();
  }

  /** A table to write files for, which others see once {@link TableCommit#create} has landed. */
  default Table stageCreate(TableName name, TableMetadata initial) {
    return new Table(name, null, initial, storage());
  }

  /** Whether {@link #commit(List)} takes more than one table. */
  boolean commitsSeveralTables();

  /**
   * Commits to several tables: to all of them, or to none.
   *
   * <p>It fails with {@code COMMIT_REJECTED} if a table has moved on from its base, and with {@code
   * TABLE_ALREADY_EXISTS} if a new one's name is taken. After {@code COMMIT_OUTCOME_UNKNOWN} the
   * commit may have landed, or may yet land. After any other failure it certainly has not.
   *
   * @return the tables as committed, in the same order
   */
  List<Table> commit(List<TableCommit> commits);

  default Table commit(TableCommit commit) {
    return commit(List.of(commit)).get(0);
  }

  /** Gives a name to the table that this metadata file describes. */
  Table registerTable(TableName name, String metadataLocation);

  /** Forgets the table and keeps its files. Returns whether there was one. */
  boolean dropTable(TableName name);

  /** Drops a table, and runs {@code deleteFiles} if there was one. Returns whether there was. */
  default boolean purgeTable(TableName name, Runnable deleteFiles) {
    // First out of the catalog, so that a crash leaves spare files and not a table with holes.
    boolean dropped = dropTable(name);
    if (dropped) {
      deleteFiles.run();
    }
    return dropped;
  }

  /** Undoes the last drop of a name, in a catalog that moves a dropped table's files away. */
  default Optional<Table> restoreTable(TableName name) {
    return Optional.empty();
  }

  void renameTable(TableName from, TableName to);

  @Override
  void close();
}
