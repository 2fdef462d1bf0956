package dev.serac.catalog;

import dev.serac.catalog.folder.HadoopCatalog;
import dev.serac.catalog.folder.PathCatalog;
import dev.serac.catalog.hive.HiveCatalogs;
import dev.serac.catalog.jdbc.JdbcCatalogs;
import dev.serac.catalog.rest.RestCatalog;
import dev.serac.storage.FileTree;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import dev.serac.storage.Storages;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** Makes the kind of catalog that a configuration asks for. */
public final class Catalogs {
  /** Apache Iceberg's class names are read as names of a kind, and never loaded. */
  private static final Map<String, String> KIND_BY_CLASS =
      Map.of(
          "org.apache.iceberg.jdbc.JdbcCatalog",
          "jdbc",
          "org.apache.iceberg.rest.RESTCatalog",
          "rest",
          "org.apache.iceberg.hive.HiveCatalog",
          "hive",
          "org.apache.iceberg.hadoop.HadoopCatalog",
          "hadoop");

  private Catalogs() {}

  /**
   * Checks the configuration, but connects only at first use.
   *
   * @param options with their keys in the case that the user typed
   */
  public static Catalog open(String name, Map<String, String> options, Configuration hadoop) {
    return open(
        new CatalogOptions(name, options),
        (CatalogOptions merged) -> Storages.of(name, merged.asMap(), hadoop),
        hadoop);
  }

  /** With all files in this storage, whatever the options say. */
  public static Catalog open(CatalogOptions options, Storage storage) {
    return open(options, any -> storage, new Configuration(false));
  }

  private static Catalog open(
      CatalogOptions options, Function<CatalogOptions, Storage> storages, Configuration hadoop) {
    return switch (kind(options, hadoop)) {
      case "jdbc" -> JdbcCatalogs.open(options, storages.apply(options));
      case "rest" -> new RestCatalog(options, storages);
      case "hive" -> HiveCatalogs.open(options, storages.apply(options), hadoop);
      case "hadoop" -> new HadoopCatalog(options, storages.apply(options), trees(options, hadoop));
      case "path" -> new PathCatalog(options, storages.apply(options), trees(options, hadoop));
      default -> throw CatalogErrors.unknownKind(options, "type", KIND_BY_CLASS.values());
    };
  }

  private static Function<String, FileTree> trees(CatalogOptions options, Configuration hadoop) {
    return Storages.trees(options.catalogName(), options.asMap(), hadoop);
  }

  private static String kind(CatalogOptions options, Configuration hadoop) {
    Optional<String> type = options.text("type").map(text -> text.toLowerCase(Locale.ROOT));
    Optional<String> className = options.text("catalog-impl");
    if (type.equals(Optional.of("glue")) || className.orElse("").endsWith(".GlueCatalog")) {
      throw CatalogErrors.awsGlue(options);
    }
    if (type.equals(Optional.of("nessie")) || className.orElse("").endsWith(".NessieCatalog")) {
      throw CatalogErrors.nessie(options);
    }
    if (className.isEmpty()) {
      return type.orElseGet(() -> meansHive(options, hadoop) ? "hive" : "jdbc");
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

  /** Without a type, Apache Iceberg means Hive. A local warehouse alone is the embedded catalog. */
  private static boolean meansHive(CatalogOptions options, Configuration hadoop) {
    Optional<String> uri = options.text("uri");
    if (uri.isPresent()) {
      return uri.get().toLowerCase(Locale.ROOT).startsWith("thrift:");
    }
    boolean onLocalDisk =
        options
            .text("warehouse")
            .map(folder -> folder.contains(":") ? folder : FileSystem.getDefaultUri(hadoop) + "")
            .filter(Locations::isLocal)
            .isPresent();
    return !onLocalDisk && HiveCatalogs.sparkHasMetastore(options, hadoop);
  }
}
