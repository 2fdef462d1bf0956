package dev.serac.spark;

import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.session.OpenTable;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import scala.jdk.javaapi.CollectionConverters;

/** A table's name with its catalog and namespace filled in, as Spark would for a statement. */
public record ResolvedName(CatalogPlugin catalog, Identifier identifier) {
  public ResolvedName {
    if (catalog instanceof SeracSessionCatalog) {
      identifier = SeracSessionCatalog.folded(identifier);
    }
  }

  /** From text such as {@code db.`my table`}. */
  public static ResolvedName of(SparkSession session, String text) {
    return of(
        session,
        CollectionConverters.asJava(CatalystSqlParser$.MODULE$.parseMultipartIdentifier(text)));
  }

  public static ResolvedName of(SparkSession session, List<String> parts) {
    CatalogManager catalogs = session.sessionState().catalogManager();
    String name = parts.get(parts.size() - 1);
    if (parts.size() == 1) {
      return new ResolvedName(
          catalogs.currentCatalog(), Identifier.of(catalogs.currentNamespace(), name));
    }
    boolean hasCatalog = catalogs.isCatalogRegistered(parts.get(0));
    List<String> namespace = parts.subList(hasCatalog ? 1 : 0, parts.size() - 1);
    return new ResolvedName(
        hasCatalog ? catalogs.catalog(parts.get(0)) : catalogs.currentCatalog(),
        Identifier.of(namespace.toArray(String[]::new), name));
  }

  public boolean isSerac() {
    return catalog instanceof SeracCatalog
        || (catalog instanceof SeracSessionCatalog session && session.isSerac(identifier));
  }

  public SeracCatalog seracCatalog() {
    if (catalog instanceof SeracCatalog serac) {
      return serac;
    }
    if (catalog instanceof SeracSessionCatalog session) {
      return session.serac();
    }
    throw SparkErrors.notASeracTable(toString());
  }

  /** The table at its main branch. */
  public OpenTable open() {
    if (!isSerac()) {
      throw SparkErrors.notASeracTable(toString());
    }
    return seracCatalog().open(identifier);
  }

  @Override
  public String toString() {
    return catalog.name() + "." + SparkNames.tableName(identifier);
  }
}
