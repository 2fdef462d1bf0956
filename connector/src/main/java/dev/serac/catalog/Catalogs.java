package dev.serac.catalog;

import dev.serac.catalog.jdbc.JdbcCatalogs;
import dev.serac.catalog.rest.RestCatalog;
import dev.serac.storage.Storage;
import dev.serac.storage.Storages;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;

/** Makes the kind of catalog that a configuration asks for. */
public final class Catalogs {
  /** Apache Iceberg's class names are read as names of a kind, and never loaded. */
  private static final Map<String, String> KIND_BY_CLASS =
      Map.of(
          "org.apache.iceberg.jdbc.JdbcCatalog",
          "jdbc",
          "org.apache.iceberg.rest.RESTCatalog",
          "rest");

  private Catalogs() {}

  /**
   * Checks the configuration, but connects only at first use.
   *
   * @param options with their keys in the case that the user typed
   */
  public static Catalog open(String name, Map<String, String> options, Configuration hadoop) {
    return open(
        new CatalogOptions(name, options),
        (CatalogOptions merged) -> Storages.of(name, merged.asMap(), hadoop));
  }

  /** With all files in this storage, whatever the options say. */
  public static Catalog open(CatalogOptions options, Storage storage) {
    return open(options, any -> storage);
  }

  private static Catalog open(CatalogOptions options, Function<CatalogOptions, Storage> storages) {
    return switch (kind(options)) {
      case "jdbc" -> JdbcCatalogs.open(options, storages.apply(options));
      case "rest" -> new RestCatalog(options, storages);
      default -> throw CatalogErrors.unknownKind(options, "type", KIND_BY_CLASS.values());
    };
  }

  private static String kind(CatalogOptions options) {
    Optional<String> type = options.text("type").map(text -> text.toLowerCase(Locale.ROOT));
    Optional<String> className = options.text("catalog-impl");
    if (type.equals(Optional.of("glue")) || className.orElse("").endsWith(".GlueCatalog")) {
      throw CatalogErrors.awsGlue(options);
    }
    if (className.isEmpty()) {
      return type.orElse("jdbc");
    }
    String kind = KIND_BY_CLASS.get(className.get());
    if (kind == null) {
      throw CatalogErrors.unknownKind(options, "catalog-impl", KIND_BY_CLASS.keySet());
    }
    if (type.isPresent() && !type.get().equals(kind)) {
      throw CatalogErrors.twoKinds(options);
    }
    return kind;
  }
}
