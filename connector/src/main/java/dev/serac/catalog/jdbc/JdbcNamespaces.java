package dev.serac.catalog.jdbc;

import com.google.common.base.Splitter;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.Folders;
import dev.serac.catalog.Namespaces;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Namespaces, stored with dots between their levels. One exists while it has a property, a table, a
 * view or a namespace below it.
 */
final class JdbcNamespaces implements Namespaces {
  /** The property that makes an empty namespace exist. */
  private static final String EXISTS = "exists";

  private static final String WHERE_NAMESPACE = " WHERE catalog_name = ? AND namespace = ?";

  private final CatalogOptions options;
  private final String catalog;
  private final CatalogTables tables;

  JdbcNamespaces(CatalogOptions options, CatalogTables tables) {
    this.options = options;
    this.catalog = options.catalogName();
    this.tables = tables;
  }

  static String stored(List<String> namespace) {
    return String.join(".", namespace);
  }

  static void checkStorable(List<String> namespace) {
    if (!namespace.isEmpty() && levels(stored(namespace)).contains("")) {
      throw JdbcErrors.emptyLevel(stored(namespace));
    }
  }

  @Override
  public boolean exists(List<String> namespace) {
    return namespace.isEmpty() || !atOrBelow(namespace).isEmpty();
  }

  void require(List<String> namespace) {
    if (!exists(namespace)) {
      throw CatalogErrors.namespaceNotFound(namespace);
    }
  }

  @Override
  public List<List<String>> list(List<String> parent) {
    require(parent);
    int depth = parent.isEmpty() ? 1 : levels(stored(parent)).size() + 1;
    return atOrBelow(parent).stream()
        .filter(name -> !name.isEmpty())
        .map(JdbcNamespaces::levels)
        .filter(levels -> levels.size() >= depth)
        .map(levels -> stored(levels.subList(0, depth)))
        .distinct()
        .sorted()
        .map(JdbcNamespaces::levels)
        .toList();
  }

  @Override
  public Map<String, String> properties(List<String> namespace) {
    Sql select =
        Sql.of(
            "SELECT property_key, property_value FROM iceberg_namespace_properties"
                + WHERE_NAMESPACE,
            catalog,
            stored(namespace));
    List<Map.Entry<String, String>> rows =
        tables
            .database()
            .query(
                select, row -> Map.entry(row.getString(1), Objects.toString(row.getString(2), "")));
    if (rows.isEmpty()) {
      require(namespace);
    }
    Map<String, String> properties = new TreeMap<>();
    Folders.ofNamespace(options, namespace).ifPresent(folder -> properties.put(LOCATION, folder));
    rows.forEach(row -> properties.put(row.getKey(), row.getValue()));
    properties.remove(EXISTS);
    return properties;
  }

  @Override
  public void create(List<String> namespace, Map<String, String> properties) {
    checkStorable(namespace);
    List<Sql> inserts = new ArrayList<>();
    withMarker(properties).forEach((key, value) -> inserts.add(insert(namespace, key, value)));
    if (exists(namespace)
        || tables
                .database()
                .apply(stored(namespace), inserts, () -> shows(namespace, properties, List.of()))
            != Database.Outcome.APPLIED) {
      throw CatalogErrors.namespaceExists(namespace);
    }
  }

  @Override
  public void alter(
      List<String> namespace, Map<String, String> updates, Collection<String> removals) {
    require(namespace);
    List<Sql> statements = new ArrayList<>();
    removals.forEach(key -> statements.add(delete(namespace, key)));
    withMarker(updates)
        .forEach(
            (key, value) -> {
              statements.add(delete(namespace, key));
              statements.add(insert(namespace, key, value));
            });
    if (tables
            .database()
            .apply(stored(namespace), statements, () -> shows(namespace, updates, removals))
        != Database.Outcome.APPLIED) {
      throw CatalogErrors.rejected(stored(namespace));
    }
  }

  @Override
  public boolean drop(List<String> namespace) {
    if (!exists(namespace)) {
      return false;
    }
    String name = stored(namespace);
    Sql anyTable =
        Sql.of(
            "SELECT 1 FROM iceberg_tables WHERE catalog_name = ? AND table_namespace = ?",
            catalog,
            name);
    if (!list(namespace).isEmpty() || !tables.database().query(anyTable, row -> true).isEmpty()) {
      throw CatalogErrors.namespaceNotEmpty(namespace);
    }
    Sql delete =
        Sql.matching("DELETE FROM iceberg_namespace_properties" + WHERE_NAMESPACE, catalog, name);
    return tables.database().apply(name, List.of(delete), () -> !exists(namespace))
        == Database.Outcome.APPLIED;
  }

  private boolean shows(List<String> namespace, Map<String, String> set, Collection<String> unset) {
    Map<String, String> now = properties(namespace);
    return now.entrySet().containsAll(set.entrySet()) && Collections.disjoint(now.keySet(), unset);
  }

  /** Not by LIKE, which has wildcards, and in SQLite ignores letter case. */
  private List<String> atOrBelow(List<String> namespace) {
    String name = stored(namespace);
    String prefix = namespace.isEmpty() ? "" : name + ".";
    Sql select =
        Sql.of(
            """
            SELECT DISTINCT name FROM (
              SELECT namespace AS name FROM iceberg_namespace_properties WHERE catalog_name = ?
              UNION ALL SELECT table_namespace FROM iceberg_tables WHERE catalog_name = ?) known
            WHERE name = ? OR SUBSTR(name, 1, ?) = ?""",
            catalog,
            catalog,
            name,
            prefix.codePointCount(0, prefix.length()),
            prefix);
    return tables.database().query(select, row -> row.getString(1));
  }

  private Sql insert(List<String> namespace, String key, String value) {
    return Sql.of(
        "INSERT INTO iceberg_namespace_properties"
            + " (catalog_name, namespace, property_key, property_value) VALUES (?, ?, ?, ?)",
        catalog,
        stored(namespace),
        key,
        value);
  }

  private Sql delete(List<String> namespace, String key) {
    return Sql.of(
        "DELETE FROM iceberg_namespace_properties" + WHERE_NAMESPACE + " AND property_key = ?",
        catalog,
        stored(namespace),
        key);
  }

  private static Map<String, String> withMarker(Map<String, String> properties) {
    Map<String, String> marked = new TreeMap<>(properties);
    marked.put(EXISTS, "true");
    return marked;
  }

  private static List<String> levels(String stored) {
    return Splitter.on('.').splitToList(stored);
  }
}
