package dev.serac.spark.metadata;

import static java.util.Map.entry;

import dev.serac.format.manifest.ManifestFile.Content;
import dev.serac.spark.session.OpenTable;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.spark.sql.connector.catalog.Table;

/** Finds metadata tables by the name that follows their table's, in any letter case. */
public final class MetadataTables {
  private static final EnumSet<Content> DATA = EnumSet.of(Content.DATA);
  private static final EnumSet<Content> DELETES = EnumSet.of(Content.DELETES);
  private static final EnumSet<Content> BOTH = EnumSet.allOf(Content.class);

  /** Each makes a table from the table that it describes and from its own name. */
  private static final Map<String, BiFunction<OpenTable, String, Table>> TABLES =
      Map.ofEntries(
          entry("history", of(LogTables::history)),
          entry("snapshots", of(LogTables::snapshots)),
          entry("refs", of(LogTables::refs)),
          entry("health", of(HealthListing::of)),
          entry("metadata_log_entries", of(LogTables::metadataLog)),
          entry("manifests", of(ManifestListing::ofSnapshot)),
          entry("all_manifests", of(AllManifests::new)),
          entry("entries", of(table -> FileListing.entries(table, Reach.SNAPSHOT))),
          entry("all_entries", of(table -> FileListing.entries(table, Reach.ALL_SNAPSHOTS))),
          entry("files", of(table -> FileListing.files(table, Reach.SNAPSHOT, BOTH))),
          entry("data_files", of(table -> FileListing.files(table, Reach.SNAPSHOT, DATA))),
          entry("delete_files", of(table -> FileListing.files(table, Reach.SNAPSHOT, DELETES))),
          entry("all_files", of(table -> FileListing.files(table, Reach.ALL_SNAPSHOTS, BOTH))),
          entry("all_data_files", of(table -> FileListing.files(table, Reach.ALL_SNAPSHOTS, DATA))),
          entry(
              "all_delete_files",
              of(table -> FileListing.files(table, Reach.ALL_SNAPSHOTS, DELETES))),
          entry("position_deletes", of(PositionDeleteListing::new)),
          entry("partitions", of(PartitionListing::new)));

  private MetadataTables() {}

  public static boolean isName(String name) {
    return TABLES.containsKey(name.toLowerCase(Locale.ROOT));
  }

  /** The metadata table of this name, as of the version that {@code table} is open at. */
  public static Optional<Table> load(OpenTable table, String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return Optional.ofNullable(TABLES.get(lower)).map(make -> make.apply(table, lower));
  }

  private static BiFunction<OpenTable, String, Table> of(Function<OpenTable, Listing> listing) {
    return (table, name) -> new MetadataTable(table, name, listing);
  }
}
