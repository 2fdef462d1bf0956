package dev.serac.catalog;

import dev.serac.catalog.jdbc.JdbcCatalogs;
import dev.serac.storage.Storage;
import dev.serac.storage.Storages;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Makes the kind of catalog that a configuration asks for. */
public final class Catalogs {
  /** Apache Iceberg's class names are read as names of a kind, and never loaded. */
  private static final Map<String, String> KIND_BY_CLASS =
      Map.of("org.apache.iceberg.jdbc.JdbcCatalog", "jdbc");

  private Catalogs() {}

  /**
   * Checks the configuration, but connects only at first use.
   *
   * @param options with their keys in the case that the user typed
   */
  public static Catalog open(String name, Map<String, String> options, Configuration hadoop) {
    return open(new CatalogOptions(name, options), Storages.of(name, options, hadoop));
  }

  public static Catalog open(CatalogOptions options, Storage storage) {
    return switch (kind(options)) {
      case "jdbc" -> JdbcCatalogs.open(options, storage);
      default -> throw CatalogErrors.unknownKind(options, "type", KIND_BY_CLASS.values());
    };
  }

  private static String kind(CatalogOptions options) {
    Optional<String> type = options.text("type").map(text -> text.toLowerCase(Locale.ROOT));
    Optional<String> className = options.text("catalog-impl");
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
