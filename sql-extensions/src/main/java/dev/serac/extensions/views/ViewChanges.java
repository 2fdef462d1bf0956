package dev.serac.extensions.views;

import java.util.List;
import java.util.Map;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NoSuchViewException;
import org.apache.spark.sql.connector.catalog.Identifier;

/** The statements that change a view, but not its query. */
final class ViewChanges {
  private ViewChanges() {}

  static void drop(ViewName name, boolean ifExists) throws AnalysisException {
    if (!name.views().dropView(name.identifier()) && !ifExists) {
      throw new NoSuchViewException(name.identifier());
    }
  }

  static void set(ViewName name, Map<String, String> properties) throws AnalysisException {
    name.views().alterView(name.identifier(), properties, List.of());
  }

  static void unset(ViewName name, List<String> keys, boolean ifExists) throws AnalysisException {
    Map<String, String> present = name.views().loadView(name.identifier()).properties();
    for (String key : keys) {
      if (!ifExists && !present.containsKey(key)) {
        throw ViewErrors.propertyNotSet(name, key);
      }
    }
    name.views().alterView(name.identifier(), Map.of(), keys);
  }

  /** A bare name keeps the view in its namespace; a longer one may start with its catalog. */
  static void rename(SparkSession spark, ViewName from, List<String> to) throws AnalysisException {
    List<String> namespace = to.subList(0, to.size() - 1);
    if (namespace.isEmpty()) {
      namespace = List.of(from.identifier().namespace());
    } else if (spark.sessionState().catalogManager().isCatalogRegistered(namespace.get(0))) {
      if (!namespace.get(0).equalsIgnoreCase(from.catalog().name())) {
        throw ViewErrors.otherCatalog(from, namespace.get(0));
      }
      namespace = namespace.subList(1, namespace.size());
    }
    Identifier target = Identifier.of(namespace.toArray(String[]::new), to.get(to.size() - 1));
    from.views().renameView(from.identifier(), target);
  }
}
