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
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.storage.Locations;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.package$;
import org.apache.spark.sql.catalyst.analysis.NoSuchViewException;
import org.apache.spark.sql.catalyst.analysis.ViewAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.ViewCatalog;
import org.apache.spark.sql.connector.catalog.ViewChange;
import org.apache.spark.sql.connector.catalog.ViewInfo;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Spark's view calls on an open catalog. Spark 4.1 never makes them; the SQL extensions do. */
public final class SparkViews implements ViewCatalog {
  private static final String SPARK_VERSION = package$.MODULE$.SPARK_VERSION();

  private final Catalog catalog;

  public SparkViews(Catalog catalog) {
    this.catalog = catalog;
  }

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {
    throw new IllegalStateException("Catalog " + name() + " is already open");
  }

  @Override
  public String name() {
    return catalog.name();
  }

  @Override
  public Identifier[] listViews(String... namespace) {
    return catalog.views().list(List.of(namespace)).stream()
        .map(SparkNames::identifier)
        .toArray(Identifier[]::new);
  }

  @Override
  public boolean viewExists(Identifier identifier) {
    return catalog.views().exists(tableName(identifier));
  }

  public Optional<SeracView> findView(Identifier identifier) {
    return catalog.views().find(tableName(identifier)).map(this::toSpark);
  }

  @Override
  public SeracView loadView(Identifier identifier) throws NoSuchViewException {
    return toSpark(load(identifier));
  }

  @Override
  public SeracView createView(ViewInfo info) throws ViewAlreadyExistsException {
    TableName name = tableName(info.ident());
    if (catalog.tableExists(name) || catalog.views().exists(name)) {
      throw new ViewAlreadyExistsException(info.ident());
    }
    Map<String, String> properties = properties(info, Map.of());
    properties.put(PROP_CREATE_ENGINE_VERSION, "Spark " + SPARK_VERSION);
    String location = location(info).orElseGet(() -> catalog.newTableLocation(name));
    ViewMetadata view =
        ViewMetadata.create(
            location, SparkTypes.toSchema(info.schema()), version(info), properties);
    try {
      return toSpark(catalog.views().create(name, view));
    } catch (SeracException e) {
      if (e.code() == ErrorCode.VIEW_ALREADY_EXISTS) {
        throw new ViewAlreadyExistsException(info.ident());
      }
      throw e;
    }
  }

  /** Adds a version in one commit. The view keeps the properties that this does not set. */
  @Override
  public SeracView replaceView(ViewInfo info, boolean orCreate) throws NoSuchViewException {
    if (orCreate && !viewExists(info.ident())) {
      try {
        return createView(info);
      } catch (ViewAlreadyExistsException e) {
        if (!viewExists(info.ident())) {
          throw CatalogErrors.viewExists(tableName(info.ident()));
        }
        // Another writer created the view first, so it is there to be replaced.
      }
    }
    Schema schema = SparkTypes.toSchema(info.schema());
    return change(
        info.ident(),
        view ->
            view.withProperties(properties(info, view.properties()))
                .withLocation(location(info).orElse(view.location()))
                .redefined(schema, version(info)));
  }

  @Override
  public SeracView alterView(Identifier identifier, ViewChange... changes)
      throws NoSuchViewException {
    return change(
        identifier,
        view -> {
          Map<String, String> properties = new LinkedHashMap<>(view.properties());
          for (ViewChange change : changes) {
            if (change instanceof ViewChange.SetProperty set) {
              properties.putAll(
                  ViewProperties.check(Map.of(settable(set.property()), set.value())));
            } else {
              properties.remove(settable(((ViewChange.RemoveProperty) change).property()));
            }
          }
          return view.withProperties(properties);
        });
  }

  @Override
  public boolean dropView(Identifier identifier) {
    return catalog.views().drop(tableName(identifier));
  }

  @Override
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
        if (e.code() != ErrorCode.COMMIT_REJECTED || !budget.pause()) {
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
    return new SeracView(name(), view);
  }

  private Map<String, String> properties(ViewInfo info, Map<String, String> existing) {
    Map<String, String> given = new LinkedHashMap<>(existing);
    given.putAll(ViewProperties.check(info.properties()));
    Map<String, String> properties = catalog.options().newViewProperties(given);
    properties.keySet().removeAll(SeracView.DERIVED);
    properties.put(PROP_ENGINE_VERSION, "Spark " + SPARK_VERSION);
    properties.put(SeracView.JOINED_COLUMN_NAMES, String.join(",", info.queryColumnNames()));
    return properties;
  }

  private static Optional<String> location(ViewInfo info) {
    return Optional.ofNullable(info.properties().get(SeracView.LOCATION))
        .map(text -> Locations.trim(ValueType.PATH.parse(SeracView.LOCATION, text)));
  }

  private static ViewVersion version(ViewInfo info) {
    Map<String, String> summary = new LinkedHashMap<>();
    summary.put("engine-name", "spark");
    summary.put("engine-version", SPARK_VERSION);
    summary.put(SeracView.COLUMN_NAMES, Json.array(List.of(info.queryColumnNames())).toString());
    return new ViewVersion(
        0,
        0,
        System.currentTimeMillis(),
        summary,
        Map.of(SeracView.DIALECT, info.sql()),
        List.of(),
        info.currentCatalog(),
        List.of(info.currentNamespace()));
  }

  private static String settable(String key) {
    if (SeracView.DERIVED.contains(key) || key.equals(SeracView.JOINED_COLUMN_NAMES)) {
      throw new SeracException(
          ErrorCode.INVALID_SETTING,
          "Cannot set or unset the reserved property '" + key + "'. Use CREATE OR REPLACE VIEW.");
    }
    return key;
  }
}
