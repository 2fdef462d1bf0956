package dev.serac.catalog.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.serac.catalog.CatalogOptions;
import dev.serac.format.properties.ValueType;
import dev.serac.storage.Locations;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Bearer tokens from OAuth2 client credentials, each replaced shortly before it expires. */
final class OAuthLogin implements Login {
  private final CatalogOptions options;
  private final Http http;
  private final Request tokenRequest;
  private final long defaultLifeMillis;
  private @Nullable String token;
  private long renewAtMillis;

  /** The credential is {@code id:secret}, or a secret alone. */
  OAuthLogin(CatalogOptions options, Http http, String credential) {
    this.options = options;
    this.http = http;
    defaultLifeMillis =
        options.value("token-expires-in-ms", ValueType.longFrom(1)).orElse(3_600_000L);
    Map<String, String> form = new LinkedHashMap<>();
    form.put("grant_type", "client_credentials");
    int colon = credential.indexOf(':');
    if (colon >= 0) {
      form.put("client_id", credential.substring(0, colon));
    }
    form.put("client_secret", credential.substring(colon + 1));
    form.put("scope", options.text("scope").orElse("catalog"));
    for (String key : List.of("audience", "resource")) {
      options.text(key).ifPresent(value -> form.put(key, value));
    }
    String server = options.text("oauth2-server-uri").orElse("v1/oauth/tokens");
    URI uri =
        Server.httpUri(
            options,
            "oauth2-server-uri",
            server.contains("://") ? server : Locations.join(Server.root(options), server));
    tokenRequest =
        new Request("POST", uri, options.withPrefix("header."), Request.form(form))
            .with(Map.of("Content-Type", "application/x-www-form-urlencoded"));
  }

  @Override
  public Request apply(Request request) {
    return request.with(Map.of("Authorization", "Bearer " + token()));
  }

  @Override
  public synchronized boolean renew() {
    token = null;
    return true;
  }

  private synchronized String token() {
    long now = System.currentTimeMillis();
    if (token == null || now >= renewAtMillis) {
      Reply reply = http.ask(() -> tokenRequest);
      JsonNode grant = reply.json();
      if (!reply.isSuccess() || !grant.hasNonNull("access_token")) {
        throw RestErrors.noToken(options, reply);
      }
      token = grant.get("access_token").asText();
      long lifeMillis =
          grant.has("expires_in") ? grant.get("expires_in").asLong() * 1000 : defaultLifeMillis;
      renewAtMillis = now + lifeMillis / 10 * 9;
    }
    return token;
  }
}
