package dev.serac.procedures.erase;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.Table;
import dev.serac.commit.drop.SharedFiles;
import dev.serac.format.TableMetadata;
import dev.serac.format.properties.TableProperties;
import dev.serac.procedures.Call;
import dev.serac.procedures.orphans.KnownFiles;
import dev.serac.procedures.orphans.OrphanSweep;
import dev.serac.spark.session.OpenTable;
import dev.serac.storage.Locations;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which files an erasure may delete.
 *
 * @param folders those that the table writes to, in which every file is its own
 * @param homes those, and the folders that it had before its location was changed
 */
record Ownership(List<String> folders, List<String> homes) {
  /** Refuses a table whose files are not its own to delete. */
  static Ownership of(Call call, OpenTable table) {
    Catalog catalog = call.catalog().catalog();
    SharedFiles.requireSoleOwner(catalog, table.table(), "erase rows of");
    List<String> folders = OrphanSweep.ownFolders(call, table);
    Stream<String> earlier =
        table.metadata().metadataLog().stream()
            .map(entry -> Locations.parent(entry.location()))
            .filter(folder -> Locations.name(folder).equals("metadata"))
            .map(Locations::parent);
    Ownership ownership =
        new Ownership(folders, Stream.concat(folders.stream(), earlier).distinct().toList());
    SharedFiles.otherTables(catalog, table.table())
        .filter(other -> mayHaveImported(other.metadata()))
        .forEach(other -> ownership.requireUnusedBy(other, table.table()));
    return ownership;
  }

  boolean owns(String file) {
    return homes.stream().anyMatch(home -> Locations.contains(home, file));
  }

  void requireOwn(Traces traces, Table table) {
    for (String file : traces.files()) {
      if (!owns(file)) {
        throw EraseErrors.borrowedFile(table, file);
      }
    }
  }

  private void requireUnusedBy(Table other, Table table) {
    KnownFiles.of(other)
        .all()
        .filter(file -> folders.stream().anyMatch(folder -> Locations.contains(folder, file)))
        .findFirst()
        .ifPresent(
            file -> {
              throw EraseErrors.lentFile(table, other, file);
            });
  }

  /** The marks that add_files and snapshot leave, which spare reading every table's manifests. */
  private static boolean mayHaveImported(TableMetadata table) {
    return table.properties().containsKey(TableProperties.NAME_MAPPING.key())
        || !TableProperties.GC_ENABLED.in(table.properties());
  }
}
