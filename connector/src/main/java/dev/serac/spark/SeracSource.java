package dev.serac.spark;

import dev.serac.spark.compat.ScalaCalls;
import dev.serac.spark.compat.SparkVersion;
import dev.serac.spark.session.Settings;
import dev.serac.spark.version.VersionOptions;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.SupportsCatalogOptions;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * {@code format("serac")}. The path given to {@code load} or {@code save} is a table's name or
 * location.
 */
public class SeracSource implements DataSourceRegister, SupportsCatalogOptions {
  @Override
  public String shortName() {
    return "serac";
  }

  @Override
  public String extractCatalog(CaseInsensitiveStringMap options) {
    return name(options).catalog().name();
  }

  @Override
  public Identifier extractIdentifier(CaseInsensitiveStringMap options) {
    return name(options).identifier();
  }

  @Override
  public Optional<String> extractTimeTravelVersion(CaseInsensitiveStringMap options) {
    return new VersionOptions(options).sparkVersion();
  }

  @Override
  public Optional<String> extractTimeTravelTimestamp(CaseInsensitiveStringMap options) {
    return new VersionOptions(options).sparkTimestamp();
  }

  /** Spark asks for a schema only to hand it to {@link #getTable}, which has no use for it. */
  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    return new StructType();
  }

  /** Streams come this way; batches ask the catalog themselves. */
  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
    ResolvedName name = name(options);
    return (Table)
        ScalaCalls.callStatic(CatalogV2Util.class, "getTable", name.catalog(), name.identifier());
  }

  private static ResolvedName name(Map<String, String> options) {
    SparkVersion.requireFit();
    String path = new Settings(options).option("path").orElseThrow(SparkErrors::missingTableName);
    SparkSession session = SparkSession.active();
    return TablePaths.isPath(path)
        ? TablePaths.resolve(session, path.strip())
        : ResolvedName.of(session, path);
  }
}
