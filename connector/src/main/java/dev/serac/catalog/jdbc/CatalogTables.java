package dev.serac.catalog.jdbc;

import com.google.common.base.Suppliers;
import dev.serac.catalog.CatalogOptions;
import dev.serac.format.properties.ValueType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The catalog's two SQL tables, created at first use. Layout V1 has the column {@code
 * iceberg_type}, and with it views. V0, which PyIceberg creates, lacks it.
 */
final class CatalogTables implements AutoCloseable {
  private static final String CREATE_TABLES =
      """
      CREATE TABLE IF NOT EXISTS iceberg_tables (
        catalog_name VARCHAR(255) NOT NULL,
        table_namespace VARCHAR(255) NOT NULL,
        table_name VARCHAR(255) NOT NULL,
        metadata_location VARCHAR(1000),
        previous_metadata_location VARCHAR(1000),%s
        PRIMARY KEY (catalog_name, table_namespace, table_name))""";
  private static final String CREATE_NAMESPACES =
      """
      CREATE TABLE IF NOT EXISTS iceberg_namespace_properties (
        catalog_name VARCHAR(255) NOT NULL,
        namespace VARCHAR(255) NOT NULL,
        property_key VARCHAR(255),
        property_value VARCHAR(1000),
        PRIMARY KEY (catalog_name, namespace, property_key))""";
  private static final String TYPE_COLUMN = " iceberg_type VARCHAR(5)";

  private final Database database;
  private final Optional<String> wishedLayout;
  private final boolean mayCreate;
  private final Supplier<Boolean> hasTypeColumn;

  CatalogTables(CatalogOptions options, Database database) {
    this.database = database;
    wishedLayout = options.value("jdbc.schema-version", ValueType.oneOf("v0", "v1"));
    mayCreate = options.value("jdbc.init-catalog-tables", ValueType.BOOLEAN).orElse(true);
    hasTypeColumn = Suppliers.memoize(() -> database.repeatable(this::prepare));
  }

  boolean holdsViews() {
    return hasTypeColumn.get();
  }

  /** The database, once it has the tables. */
  Database database() {
    boolean unused = holdsViews();
    return database;
  }

  @Override
  public void close() {
    database.close();
  }

  private boolean prepare(Connection connection) throws SQLException {
    if (mayCreate) {
      String type = wishedLayout.orElse("v1").equals("v1") ? TYPE_COLUMN + "," : "";
      ensure(connection, "iceberg_tables", "table_name", CREATE_TABLES.formatted(type));
      ensure(connection, "iceberg_namespace_properties", "property_key", CREATE_NAMESPACES);
    }
    // Engines that know only V0 would take views for tables, so it is upgraded only on request.
    if (wishedLayout.equals(Optional.of("v1"))) {
      String upgrade = "ALTER TABLE iceberg_tables ADD COLUMN" + TYPE_COLUMN;
      ensure(connection, "iceberg_tables", "iceberg_type", upgrade);
    }
    return columns(connection, "iceberg_tables").contains("iceberg_type");
  }

  /** Looks first, as the user may lack the right to run DDL, and again, as another may have won. */
  private static void ensure(Connection connection, String table, String column, String ddl)
      throws SQLException {
    if (!has(connection, table, column)) {
      try {
        Sql.of(ddl).update(connection);
      } catch (SQLException e) {
        if (!has(connection, table, column)) {
          throw e;
        }
      }
    }
  }

  private static boolean has(Connection connection, String table, String column) {
    try {
      return columns(connection, table).contains(column);
    } catch (SQLException missingTable) {
      return false;
    }
  }

  private static List<String> columns(Connection connection, String table) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet none = statement.executeQuery("SELECT * FROM " + table + " WHERE 1 = 0")) {
      List<String> names = new ArrayList<>();
      for (int i = 1; i <= none.getMetaData().getColumnCount(); i++) {
        names.add(none.getMetaData().getColumnName(i).toLowerCase(Locale.ROOT));
      }
      return names;
    }
  }
}
