package dev.serac.spark;

import dev.serac.catalog.Catalog;
import dev.serac.commit.drop.DropRecords;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.spark.convert.SparkNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.analysis.NamespaceAlreadyExistsException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NonEmptyNamespaceException;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.NamespaceChange;

/** A catalog's namespaces, with the arguments and the exceptions that Spark expects. */
record CatalogNamespaces(Catalog catalog) {
  Identifier[] tables(String[] namespace) throws NoSuchNamespaceException {
    return ofExisting(namespace, catalog::listTables).stream()
        .map(SparkNames::identifier)
        .toArray(Identifier[]::new);
  }

  String[][] list(String[] parent) throws NoSuchNamespaceException {
    return ofExisting(parent, catalog.namespaces()::list).stream()
        .map(levels -> levels.toArray(String[]::new))
        .toArray(String[][]::new);
  }

  Map<String, String> properties(String[] namespace) throws NoSuchNamespaceException {
    return ofExisting(namespace, catalog.namespaces()::properties);
  }

  void create(String[] namespace, Map<String, String> properties)
      throws NamespaceAlreadyExistsException {
    SparkProperties.refuseCollation(properties);
    try {
      catalog.namespaces().create(List.of(namespace), properties);
    } catch (SeracException e) {
      if (e.code() == ErrorCode.NAMESPACE_ALREADY_EXISTS) {
        throw new NamespaceAlreadyExistsException(namespace);
      }
      throw e;
    }
  }

  void alter(String[] namespace, NamespaceChange... changes) throws NoSuchNamespaceException {
    Map<String, String> set = new LinkedHashMap<>();
    List<String> removed = new ArrayList<>();
    for (NamespaceChange change : changes) {
      if (change instanceof NamespaceChange.SetProperty property) {
        set.put(property.property(), property.value());
      } else if (change instanceof NamespaceChange.RemoveProperty property) {
        removed.add(property.property());
      } else {
        throw SparkErrors.unsupportedChange(change);
      }
    }
    SparkProperties.refuseCollation(set);
    if (!catalog.namespaces().exists(List.of(namespace))) {
      throw new NoSuchNamespaceException(namespace);
    }
    catalog.namespaces().alter(List.of(namespace), set, removed);
  }

  boolean drop(String[] namespace) throws NonEmptyNamespaceException {
    try {
      return catalog.namespaces().drop(List.of(namespace));
    } catch (SeracException e) {
      if (e.code() == ErrorCode.NAMESPACE_NOT_EMPTY) {
        throw new NonEmptyNamespaceException(namespace);
      }
      throw e;
    }
  }

  /** Tables are dropped without their files, so that each can be brought back. */
  void dropContents(List<String> namespace) {
    // All is listed first: the namespace may exist only through what it holds.
    var children = catalog.namespaces().list(namespace);
    var views = catalog.views().list(namespace);
    var tables = catalog.listTables(namespace);
    for (List<String> child : children) {
      dropContents(child);
      catalog.namespaces().drop(child);
    }
    views.forEach(catalog.views()::drop);
    tables.forEach(new DropRecords(catalog)::drop);
  }

  private static <T> T ofExisting(String[] namespace, Function<List<String>, T> lookUp)
      throws NoSuchNamespaceException {
    try {
      return lookUp.apply(List.of(namespace));
    } catch (SeracException e) {
      if (e.code() == ErrorCode.NAMESPACE_NOT_FOUND) {
        throw new NoSuchNamespaceException(namespace);
      }
      throw e;
    }
  }
}
