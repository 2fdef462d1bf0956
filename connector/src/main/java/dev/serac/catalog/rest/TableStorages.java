package dev.serac.catalog.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Longs;
import dev.serac.catalog.CatalogOptions;
import dev.serac.format.json.Json;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** The way to each table's files, with the credentials that the server hands out for it. */
final class TableStorages {
  private static final String EXPIRY = "s3.session-token-expires-at-ms";

  /** Servers mint keys on every load, and each set costs a client, so a set is used for a while. */
  private static final Duration REUSED_FOR = Duration.ofMinutes(10);

  private final Function<CatalogOptions, Storage> storages;
  private final Cache<String, Storage> byLocation =
      CacheBuilder.newBuilder().expireAfterWrite(REUSED_FOR).maximumSize(1000).build();

  TableStorages(Function<CatalogOptions, Storage> storages) {
    this.storages = storages;
  }

  Storage of(CatalogOptions catalog, String tableLocation, JsonNode loadResult) {
    Storage known = byLocation.getIfPresent(tableLocation);
    if (known != null) {
      return known;
    }
    Map<String, String> settings = new HashMap<>(Json.strings(loadResult, "config"));
    String folder = Locations.join(tableLocation, "");
    Json.list(loadResult, "storage-credentials", credential -> credential).stream()
        .filter(credential -> folder.startsWith(credential.path("prefix").asText()))
        .max(Comparator.comparingInt(credential -> credential.path("prefix").asText().length()))
        .ifPresent(credential -> settings.putAll(Json.strings(credential, "config")));
    Storage storage = storages.apply(catalog.with(settings));
    Long expiry = Longs.tryParse(settings.getOrDefault(EXPIRY, ""));
    if (expiry == null
        || expiry > System.currentTimeMillis() + REUSED_FOR.multipliedBy(4).toMillis()) {
      byLocation.put(tableLocation, storage);
    }
    return storage;
  }
}
