package dev.serac.catalog.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import dev.serac.catalog.CatalogOptions;
import dev.serac.format.json.Json;
import dev.serac.storage.Storage;
import dev.serac.storage.Storages;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** The way to each table's files, with the credentials that the server hands out for it. */
final class TableStorages {
  private static final String EXPIRY = "s3.session-token-expires-at-ms";

  /**
   * Servers mint keys on every load, and each set costs a client. So a set is used for a while, as
   * long as it is known to outlast a long statement.
   */
  private static final Duration REUSED_FOR = Duration.ofMinutes(10);

  private static final Duration LIFE_LEFT = Duration.ofMinutes(45);

  private record Known(Storage storage, long expiryMillis) {}

  private final Function<CatalogOptions, Storage> storages;
  private final Cache<String, Known> byLocation =
      CacheBuilder.newBuilder()
          .expireAfterWrite(REUSED_FOR.toMillis(), TimeUnit.MILLISECONDS)
          .maximumSize(1000)
          .build();
  private final Cache<Map<String, String>, Storage> bySettings =
      CacheBuilder.newBuilder().maximumSize(100).build();

  TableStorages(Function<CatalogOptions, Storage> storages) {
    this.storages = storages;
  }

  Storage of(CatalogOptions catalog, String tableLocation, JsonNode loadResult) {
    Known known = byLocation.getIfPresent(tableLocation);
    if (known != null && known.expiryMillis() > System.currentTimeMillis() + LIFE_LEFT.toMillis()) {
      return known.storage();
    }
    CatalogOptions ofTable = with(catalog, Json.strings(loadResult, "config"));
    Map<String, CatalogOptions> byPrefix = new HashMap<>(Map.of("", ofTable));
    for (JsonNode credential : Json.list(loadResult, "storage-credentials", node -> node)) {
      byPrefix.put(
          credential.path("prefix").asText(), with(ofTable, Json.strings(credential, "config")));
    }
    Storage storage = Storages.byPrefix(Maps.transformValues(byPrefix, this::storage));
    long expiryMillis =
        byPrefix.values().stream()
            .flatMap(options -> options.text(EXPIRY).map(Longs::tryParse).stream())
            .min(Comparator.naturalOrder())
            .orElse(0L);
    byLocation.put(tableLocation, new Known(storage, expiryMillis));
    return storage;
  }

  private Storage storage(CatalogOptions options) {
    return bySettings.asMap().computeIfAbsent(options.asMap(), any -> storages.apply(options));
  }

  /** A session token goes with its own keys, and never with those that replace them. */
  private static CatalogOptions with(CatalogOptions options, Map<String, String> handedOut) {
    boolean dropsToken =
        handedOut.containsKey("s3.access-key-id") && options.text("s3.session-token").isPresent();
    return (dropsToken ? options.with(Map.of("s3.session-token", "", EXPIRY, "")) : options)
        .with(handedOut);
  }
}
