package dev.serac.spark.view;

import static dev.serac.spark.convert.SparkNames.tableName;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.TableName;
import dev.serac.catalog.View;
import dev.serac.commit.RetryBudget;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Schema;
import dev.serac.format.json.Json;
import dev.serac.format.properties.ValueType;
import dev.serac.format.properties.ViewProperties;
import dev.serac.format.view.ViewMetadata;
import dev.serac.format.view.ViewVersion;
import dev.serac.spark.compat.SparkVersion;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.storage.Locations;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.analysis.NoSuchViewException;
import org.apache.spark.sql.catalyst.analysis.ViewAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.Identifier;

/** What the SQL extensions do to an open catalog's views, on every version of Spark. */
public final class SparkViews {
  private final Catalog catalog;

  public SparkViews(Catalog catalog) {
    this.catalog = catalog;
  }

  public Identifier[] listViews(String... namespace) {
    return catalog.views().list(List.of(namespace)).stream()
        .map(SparkNames::identifier)
        .toArray(Identifier[]::new);
  }

  public boolean viewExists(Identifier identifier) {
    return catalog.views().exists(tableName(identifier));
  }

  public Optional<SeracView> findView(Identifier identifier) {
    return catalog.views().find(tableName(identifier)).map(this::toSpark);
  }

  public SeracView loadView(Identifier identifier) throws NoSuchViewException {
    return toSpark(load(identifier));
  }

  public SeracView createView(NewView info) throws ViewAlreadyExistsException {
    TableName name = tableName(info.identifier());
    if (catalog.tableExists(name) || catalog.views().exists(name)) {
      throw new ViewAlreadyExistsException(info.identifier());
    }
    Map<String, String> properties = properties(info, Map.of());
    properties.put(SeracView.CREATED_BY, "Spark " + SparkVersion.NAME);
    String location = location(info).orElseGet(() -> catalog.newTableLocation(name));
    ViewMetadata view =
        ViewMetadata.create(
            location, SparkTypes.toSchema(info.schema()), version(info), properties);
    try {
      return toSpark(catalog.views().create(name, view));
    } catch (SeracException e) {
      if (e.code() == ErrorCode.VIEW_ALREADY_EXISTS) {
        throw new ViewAlreadyExistsException(info.identifier());
      }
      throw e;
    }
  }

  /** Adds a version in one commit. The view keeps the properties that this does not set. */
  public SeracView replaceView(NewView info, boolean orCreate) throws NoSuchViewException {
    if (orCreate && !viewExists(info.identifier())) {
      try {
        return createView(info);
      } catch (ViewAlreadyExistsException e) {
        if (!viewExists(info.identifier())) {
          throw CatalogErrors.viewExists(tableName(info.identifier()));
        }
        // Another writer created the view first, so it is there to be replaced.
      }
    }
    Schema schema = SparkTypes.toSchema(info.schema());
    return change(
        info.identifier(),
        view ->
            view.withProperties(properties(info, view.properties()))
                .withLocation(location(info).orElse(view.location()))
                .redefined(schema, version(info)));
  }

  public SeracView alterView(
      Identifier identifier, Map<String, String> set, Collection<String> unset)
      throws NoSuchViewException {
    return change(
        identifier,
        view -> {
          Map<String, String> properties = new LinkedHashMap<>(view.properties());
          set.keySet().forEach(SparkViews::requireSettable);
          unset.forEach(SparkViews::requireSettable);
          properties.putAll(ViewProperties.check(set));
          unset.forEach(properties::remove);
          return view.withProperties(properties);
        });
  }

  public boolean dropView(Identifier identifier) {
    return catalog.views().drop(tableName(identifier));
  }

  public void renameView(Identifier from, Identifier to)
      throws NoSuchViewException, ViewAlreadyExistsException {
    try {
      catalog.views().rename(tableName(from), tableName(to));
    } catch (SeracException e) {
      switch (e.code()) {
        case VIEW_NOT_FOUND -> throw new NoSuchViewException(from);
        case VIEW_ALREADY_EXISTS -> throw new ViewAlreadyExistsException(to);
        default -> throw e;
      }
    }
  }

  private SeracView change(Identifier identifier, UnaryOperator<ViewMetadata> change)
      throws NoSuchViewException {
    View base = load(identifier);
    RetryBudget budget = RetryBudget.of(base.metadata().properties());
    while (true) {
      try {
        return toSpark(catalog.views().replace(base, change.apply(base.metadata())));
      } catch (SeracException e) {
        if (e.code() != ErrorCode.COMMIT_REJECTED
            || !budget.pauseAfterRefusalOf(base.metadataLocation())) {
          throw e;
        }
        base = load(identifier);
      }
    }
  }

  private View load(Identifier identifier) throws NoSuchViewException {
    return catalog
        .views()
        .find(tableName(identifier))
        .orElseThrow(() -> new NoSuchViewException(identifier));
  }

  private SeracView toSpark(View view) {
    return new SeracView(catalog.name(), view);
  }

  private Map<String, String> properties(NewView info, Map<String, String> existing) {
    Map<String, String> given = new LinkedHashMap<>(existing);
    given.putAll(ViewProperties.check(info.properties()));
    Map<String, String> properties = catalog.options().newViewProperties(given);
    properties.keySet().removeAll(SeracView.DERIVED);
    properties.put(SeracView.CHANGED_BY, "Spark " + SparkVersion.NAME);
    properties.put(SeracView.JOINED_COLUMN_NAMES, String.join(",", info.queryColumnNames()));
    return properties;
  }

  private static Optional<String> location(NewView info) {
    return Optional.ofNullable(info.properties().get(SeracView.LOCATION))
        .map(text -> Locations.trim(ValueType.PATH.parse(SeracView.LOCATION, text)));
  }

  private static ViewVersion version(NewView info) {
    Map<String, String> summary = new LinkedHashMap<>();
    summary.put("engine-name", "spark");
    summary.put("engine-version", SparkVersion.NAME);
    summary.put(SeracView.COLUMN_NAMES, Json.array(info.queryColumnNames()).toString());
    return new ViewVersion(
        0,
        0,
        System.currentTimeMillis(),
        summary,
        Map.of(SeracView.DIALECT, info.sql()),
        List.of(),
        info.currentCatalog(),
        info.currentNamespace());
  }

  private static void requireSettable(String key) {
    if (SeracView.DERIVED.contains(key) || key.equals(SeracView.JOINED_COLUMN_NAMES)) {
      throw new SeracException(
          ErrorCode.INVALID_SETTING,
          "Cannot set or unset the reserved property '" + key + "'. Use CREATE OR REPLACE VIEW.");
    }
  }
}
