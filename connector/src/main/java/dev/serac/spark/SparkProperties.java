package dev.serac.spark;

import dev.serac.catalog.CatalogOptions;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.properties.TableProperties;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.convert.SparkTransforms;
import dev.serac.spark.session.OpenTable;
import dev.serac.storage.Locations;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.connector.catalog.TableCatalog;

/** Spark describes a table with one map: its stored properties, and others derived from it. */
final class SparkProperties {
  static final String FORMAT = "format";
  static final String CURRENT_SNAPSHOT_ID = "current-snapshot-id";
  static final String SORT_ORDER = "sort-order";
  static final String IDENTIFIER_FIELDS = "identifier-fields";

  /** The keys that are never stored. */
  static final Set<String> DERIVED =
      Set.of(
          FORMAT,
          CURRENT_SNAPSHOT_ID,
          SORT_ORDER,
          IDENTIFIER_FIELDS,
          TableCatalog.PROP_PROVIDER,
          TableCatalog.PROP_LOCATION,
          TableCatalog.PROP_IS_MANAGED_LOCATION,
          TableCatalog.PROP_COLLATION);

  private SparkProperties() {}

  static Map<String, String> of(OpenTable table, CatalogOptions catalog) {
    TableMetadata metadata = table.metadata();
    Map<String, String> shown = new LinkedHashMap<>(metadata.properties());
    shown.keySet().removeAll(DERIVED);
    // Read as text, so that a table with a bad value can still be described and repaired.
    String fileFormat = shown.getOrDefault(TableProperties.FILE_FORMAT.key(), "parquet");
    shown.put(FORMAT, "iceberg/" + fileFormat.toLowerCase(Locale.ROOT));
    shown.put(TableCatalog.PROP_PROVIDER, "iceberg");
    shown.put(TableCatalog.PROP_LOCATION, metadata.location());
    shown.put(TableProperties.FORMAT_VERSION.key(), String.valueOf(metadata.formatVersion()));
    shown.put(
        CURRENT_SNAPSHOT_ID,
        metadata.currentSnapshot().map(s -> String.valueOf(s.snapshotId())).orElse("none"));
    if (isInDefaultPlace(table, catalog)) {
      // SHOW CREATE TABLE then leaves LOCATION out, and a copy made from it gets its own folder.
      shown.put(TableCatalog.PROP_IS_MANAGED_LOCATION, "true");
    }
    Schema schema = metadata.schema();
    if (!metadata.sortOrder().isUnsorted()) {
      shown.put(SORT_ORDER, SparkTransforms.describe(metadata.sortOrder(), schema));
    }
    if (!schema.identifierFieldIds().isEmpty()) {
      shown.put(
          IDENTIFIER_FIELDS,
          schema.identifierFieldIds().stream()
              .map(id -> SparkNames.sql(schema, id))
              .collect(Collectors.joining(",", "[", "]")));
    }
    return shown;
  }

  static void refuseCollation(Map<String, String> properties) {
    String collation = properties.get(TableCatalog.PROP_COLLATION);
    if (collation != null && !collation.equalsIgnoreCase("UTF8_BINARY")) {
      throw SparkErrors.collation(collation);
    }
  }

  /** A location as the user gave it, below the warehouse if it is relative. */
  static String absolute(String location, CatalogOptions catalog) {
    String given = location.strip();
    if (given.startsWith("/") || given.contains(":")) {
      return Locations.trim(given);
    }
    String warehouse = catalog.warehouse().orElseThrow(() -> SparkErrors.relativeLocation(given));
    return Locations.trim(Locations.join(warehouse, given));
  }

  private static boolean isInDefaultPlace(OpenTable table, CatalogOptions catalog) {
    String[] namespace = table.table().name().namespace().toArray(String[]::new);
    String parent = Locations.normalise(Locations.parent(table.metadata().location()));
    // A Hive Metastore gives a namespace's folder the suffix.
    return catalog
        .warehouse()
        .map(root -> Locations.normalise(Locations.join(root, namespace)))
        .filter(folder -> parent.equals(folder) || parent.equals(folder + ".db"))
        .isPresent();
  }
}
