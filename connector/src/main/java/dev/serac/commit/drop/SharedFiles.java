package dev.serac.commit.drop;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableName;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.TableMetadata;
import dev.serac.format.properties.TableProperties;
import dev.serac.storage.Locations;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The guard before anything deletes a table's files. It reads no manifests. */
public final class SharedFiles {
  private static final Logger LOG = LoggerFactory.getLogger(SharedFiles.class);

  private SharedFiles() {}

  /**
   * Refuses if the table has {@code gc.enabled=false}, or if another table of the catalog has its
   * UUID or an overlapping location.
   *
   * @param action words to put before the table's name, such as {@code "purge"}
   */
  public static void requireSoleOwner(Catalog catalog, Table table, String action) {
    requireSoleOwner(catalog, table, action, List.of());
  }

  /** For an action that empties folders: also refuses if another table writes to one of them. */
  public static void requireSoleOwner(
      Catalog catalog, Table table, String action, List<String> swept) {
    if (!TableProperties.GC_ENABLED.in(table.metadata().properties())) {
      throw DropErrors.gcDisabled(action, table);
    }
    otherTables(catalog, table).forEach(other -> requireApart(table, other, action, swept));
  }

  /** The catalog's tables but this one, each loaded when it is reached. */
  public static Stream<Table> otherTables(Catalog catalog, Table table) {
    return tablesUnder(catalog, List.of())
        .filter(name -> !name.equals(table.name()))
        .flatMap(name -> load(catalog, name).stream());
  }

  /** A table's location, and the folders outside it that it writes data or metadata to. */
  public static List<String> foldersOf(TableMetadata table) {
    Stream<String> others =
        Stream.concat(
            TableProperties.DATA_PATH.in(table.properties()).stream(),
            Stream.of(table.metadataFolder()));
    return Stream.concat(
            Stream.of(table.location()),
            others.filter(path -> !Locations.contains(table.location(), path)))
        .distinct()
        .toList();
  }

  private static void requireApart(Table table, Table other, String action, List<String> swept) {
    TableMetadata ours = table.metadata();
    TableMetadata theirs = other.metadata();
    if (ours.tableUuid() != null && ours.tableUuid().equalsIgnoreCase(theirs.tableUuid())) {
      throw DropErrors.sharedFiles(action, table, other, "the same table-uuid");
    }
    if (Locations.overlap(ours.location(), theirs.location())
        && !(swept.isEmpty() && shareOnlyAFolder(table, other))) {
      throw DropErrors.sharedFiles(
          action, table, other, "the overlapping location " + theirs.location());
    }
    for (String folder : swept.isEmpty() ? swept : foldersOf(theirs)) {
      if (swept.stream().anyMatch(emptied -> Locations.overlap(emptied, folder))) {
        throw DropErrors.sharedFiles(action, table, other, "the overlapping location " + folder);
      }
    }
  }

  /**
   * Most catalogs give a table that takes a renamed table's name the same folder. Each of the two
   * refers only to files that it wrote, unless it has imported some, which takes a name mapping.
   */
  private static boolean shareOnlyAFolder(Table first, Table second) {
    String folder = Locations.normalise(first.metadata().location());
    List<Table> both = List.of(first, second);
    return folder.equals(Locations.normalise(second.metadata().location()))
        && both.stream().anyMatch(table -> table.name().name().equals(Locations.name(folder)))
        && both.stream()
            .map(table -> table.metadata().properties())
            .noneMatch(properties -> properties.containsKey(TableProperties.NAME_MAPPING.key()));
  }

  private static Stream<TableName> tablesUnder(Catalog catalog, List<String> namespace) {
    try {
      return Stream.concat(
          catalog.listTables(namespace).stream(),
          catalog.namespaces().list(namespace).stream().flatMap(ns -> tablesUnder(catalog, ns)));
    } catch (SeracException e) {
      if (e.code() == ErrorCode.NAMESPACE_NOT_FOUND) {
        return Stream.empty(); // Dropped since it was listed.
      }
      throw e;
    }
  }

  /** One table that nobody can open must not stop the upkeep of all the others. */
  private static Optional<Table> load(Catalog catalog, TableName name) {
    try {
      return catalog.findTable(name);
    } catch (SeracException e) {
      if (e.code() == ErrorCode.CATALOG_UNAVAILABLE || e.code() == ErrorCode.STORE_UNAVAILABLE) {
        throw e;
      }
      LOG.warn("Cannot tell which files the table {} uses: {}", name, e.getMessage());
      return Optional.empty();
    }
  }
}
