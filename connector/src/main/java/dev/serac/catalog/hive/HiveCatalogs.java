package dev.serac.catalog.hive;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.pointer.PointerCatalog;
import dev.serac.storage.Storage;
import org.apache.hadoop.conf.Configuration;

/** Puts a Hive catalog together. Unlike the rest of its package, it loads without Hive's jars. */
public final class HiveCatalogs {
  private HiveCatalogs() {}

  public static Catalog open(CatalogOptions options, Storage storage, Configuration hadoop) {
    HiveSettings settings = new HiveSettings(options, hadoop);
    try {
      Metastore metastore = new Metastore(settings);
      HiveNamespaces namespaces = new HiveNamespaces(options, metastore);
      return new PointerCatalog(
          options, storage, namespaces, new HivePointers(settings, metastore, namespaces));
    } catch (NoClassDefFoundError missing) {
      throw HiveErrors.noClient(options, missing);
    }
  }

  /** Whether Spark itself has a metastore, which a catalog without {@code uri} can share. */
  public static boolean sparkHasMetastore(CatalogOptions options, Configuration hadoop) {
    return new HiveSettings(options, hadoop).namesMetastore();
  }
}
