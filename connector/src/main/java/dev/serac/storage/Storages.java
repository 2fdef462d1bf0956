package dev.serac.storage;

import java.util.Map;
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

  /** The local disk alone. */
  public static Storage local() {
    return new LocalStorage();
  }
}
