package dev.serac.storage;

import dev.serac.storage.local.LocalStorage;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;

/** Makes the {@link Storage} of a catalog. */
public final class Storages {
  private Storages() {}

  /**
   * Serves every location by its scheme. It connects to nothing yet: each JVM makes a store's
   * client at first use, and shares it among all storages with the same settings.
   *
   * @param options the catalog's options, of which {@code s3.*}, {@code client.*}, {@code
   *     http-client.*} and {@code hadoop.*} count
   */
  public static Storage of(String catalogName, Map<String, String> options, Configuration hadoop) {
    return new RoutingStorage(StoreSettings.of(catalogName, options, hadoop));
  }

  /** The folders of the store that holds a location, with the settings of {@link #of}. */
  public static Function<String, FileTree> trees(
      String catalogName, Map<String, String> options, Configuration hadoop) {
    return new RoutingStorage(StoreSettings.of(catalogName, options, hadoop))::treeOf;
  }

  /** Serves each location by the storage of its longest prefix. One prefix must be empty. */
  public static Storage byPrefix(Map<String, Storage> storages) {
    return storages.size() == 1 ? storages.values().iterator().next() : new PrefixStorage(storages);
  }

  /** The local disk alone. */
  public static Storage local() {
    return new LocalStorage();
  }
}
