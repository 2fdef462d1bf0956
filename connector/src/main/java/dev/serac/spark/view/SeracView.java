package dev.serac.spark.view;

import com.google.common.collect.Maps;
import dev.serac.catalog.View;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Field;
import dev.serac.format.json.Json;
import dev.serac.format.view.ViewMetadata;
import dev.serac.format.view.ViewVersion;
import dev.serac.spark.convert.SparkTypes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.sql.types.StructType;

/** The current version of a view, as Spark sees it. */
public final class SeracView {
  public static final String COMMENT = "comment";
  public static final String CREATED_BY = "create_engine_version";
  static final String CHANGED_BY = "engine_version";
  static final String DIALECT = "spark";
  static final String LOCATION = "location";

  /** Shown among the properties, but not stored there. */
  static final Set<String> DERIVED = Set.of(LOCATION, "provider", "format-version");

  /** The view property in which Apache Iceberg joins the query's column names with commas. */
  static final String JOINED_COLUMN_NAMES = "spark.query-column-names";

  /** The same as a JSON list in the version's summary, where no other engine can leave it stale. */
  static final String COLUMN_NAMES = "serac.query-column-names";

  private static final Set<String> HIDDEN =
      Set.of(COMMENT, "owner", CREATED_BY, CHANGED_BY, JOINED_COLUMN_NAMES);

  private final String catalogName;
  private final View view;
  private final ViewVersion version;

  SeracView(String catalogName, View view) {
    this.catalogName = catalogName;
    this.view = view;
    this.version = view.metadata().currentVersion();
  }

  public String name() {
    return catalogName + "." + view.name();
  }

  /** Spark's SQL or, for a view that another engine made, the first that there is. */
  public String query() {
    return version.sqlByDialect().entrySet().stream()
        .filter(sql -> sql.getKey().equalsIgnoreCase(DIALECT))
        .map(Map.Entry::getValue)
        .findFirst()
        .or(() -> version.sqlByDialect().values().stream().findFirst())
        .orElseThrow(
            () ->
                new SeracException(
                    ErrorCode.UNSUPPORTED,
                    "View " + name() + " has no SQL representation. Replace it from Spark."));
  }

  public String currentCatalog() {
    return Objects.requireNonNullElse(version.defaultCatalog(), catalogName);
  }

  public String[] currentNamespace() {
    return version.defaultNamespace().toArray(String[]::new);
  }

  public StructType schema() {
    return SparkTypes.toSpark(view.metadata().schema());
  }

  /** What the query's columns were called when the view was defined; empty if that is unknown. */
  public String[] queryColumnNames() {
    List<String> names = List.of();
    String exact = version.summary().get(COLUMN_NAMES);
    String joined = view.metadata().properties().get(JOINED_COLUMN_NAMES);
    if (exact != null) {
      names = Json.asList(Json.parse(exact), Json::asText);
    } else if (joined != null && version.sqlByDialect().containsKey(DIALECT)) {
      // A comma within a generated name, as in concat(a, b), has a blank after it.
      names = List.of(joined.split(",(?! )", -1));
    }
    return names.size() == columns().size() ? names.toArray(String[]::new) : new String[0];
  }

  public Map<String, String> properties() {
    Map<String, String> properties = new TreeMap<>(view.metadata().properties());
    properties.put(LOCATION, view.metadata().location());
    properties.put("provider", "iceberg");
    properties.put("format-version", String.valueOf(ViewMetadata.FORMAT_VERSION));
    return properties;
  }

  /** Without the comment and what engines note for themselves, sorted by key. */
  public Map<String, String> visibleProperties() {
    return Maps.filterKeys(properties(), key -> !HIDDEN.contains(key));
  }

  private List<Field> columns() {
    return view.metadata().schema().columns();
  }
}
