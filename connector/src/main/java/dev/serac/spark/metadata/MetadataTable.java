package dev.serac.spark.metadata;

import dev.serac.spark.compat.Pushdown;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Version;
import dev.serac.spark.version.VersionOptions;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** A {@link Listing} as a read-only table of Spark's. */
final class MetadataTable implements SupportsRead {
  private final OpenTable table;
  private final String name;
  private final Function<OpenTable, Listing> listing;
  private final StructType schema;

  MetadataTable(OpenTable table, String suffix, Function<OpenTable, Listing> listing) {
    this.table = table;
    this.name = table.name() + "." + suffix;
    this.listing = listing;
    this.schema = listing.apply(table).schema();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  @SuppressWarnings("deprecation") // Spark derives columns() from it.
  public StructType schema() {
    return schema;
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    OpenTable chosen =
        new VersionOptions(options).chosen(table, table.version() instanceof Version.Pinned);
    Listing rows = listing.apply(chosen);
    if (rows.reach() == Reach.ALL_SNAPSHOTS && chosen.version() instanceof Version.Pinned) {
      throw MetadataErrors.coversAllSnapshots(name);
    }
    return Pushdown.into(new MetadataScanBuilder(name, rows));
  }

  @Override
  public String toString() {
    return name;
  }
}
