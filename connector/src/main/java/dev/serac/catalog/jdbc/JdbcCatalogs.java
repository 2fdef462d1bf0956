package dev.serac.catalog.jdbc;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.ConnectionPool;
import dev.serac.catalog.pointer.PointerCatalog;
import dev.serac.format.properties.ValueType;
import dev.serac.storage.Storage;

/** Puts a JDBC catalog together. */
public final class JdbcCatalogs {
  private static final int DEFAULT_CONNECTIONS = 8;

  private JdbcCatalogs() {}

  public static Catalog open(CatalogOptions options, Storage storage) {
    Endpoint endpoint = new Endpoint(options);
    int size = options.value("clients", ValueType.intFrom(1)).orElse(DEFAULT_CONNECTIONS);
    Database database = new Database(endpoint, new ConnectionPool<>(endpoint, size));
    CatalogTables tables = new CatalogTables(options, database);
    JdbcNamespaces namespaces = new JdbcNamespaces(options, tables);
    return new PointerCatalog(
        options, storage, namespaces, new JdbcPointers(options, tables, namespaces));
  }
}
