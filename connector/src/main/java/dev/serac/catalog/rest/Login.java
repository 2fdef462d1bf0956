package dev.serac.catalog.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.CatalogOptions;
import dev.serac.format.properties.ValueType;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How requests show who sends them. */
interface Login {
  Request apply(Request request);

  /** After a 401. Returns whether the next request will go with other credentials. */
  default boolean renew() {
    return false;
  }

  /** The options that decide who logs in, and where. */
  static List<Object> settings(CatalogOptions options) {
    return List.of(
        options.withPrefix("rest."),
        Stream.of("token", "credential", "scope", "audience", "resource", "oauth2-server-uri")
            .map(options::text)
            .toList());
  }

  static Login of(CatalogOptions options, Http http) {
    boolean signs = options.value("rest.sigv4-enabled", ValueType.BOOLEAN).orElse(false);
    String type =
        options
            .value("rest.auth.type", ValueType.oneOf("none", "basic", "oauth2", "sigv4"))
            .orElse(signs ? "sigv4" : "oauth2");
    if (!type.equals("sigv4")) {
      return unsigned(type, options, http);
    }
    String inner =
        options
            .value("rest.auth.sigv4.delegate-auth-type", ValueType.oneOf("none", "basic", "oauth2"))
            .orElse("oauth2");
    return new SigV4Login(options, unsigned(inner, options, http));
  }

  private static Login unsigned(String type, CatalogOptions options, Http http) {
    if (type.equals("basic")) {
      String pair =
          required(options, "rest.auth.basic.username")
              + ":"
              + required(options, "rest.auth.basic.password");
      return header("Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
    }
    Optional<Login> oauth =
        options
            .text("credential")
            .<Login>map(credential -> new OAuthLogin(options, http, credential))
            .or(() -> options.text("token").map(token -> header("Bearer " + token)));
    return oauth.filter(login -> type.equals("oauth2")).orElse(request -> request);
  }

  private static Login header(String authorization) {
    return request -> request.with(Map.of("Authorization", authorization));
  }

  private static String required(CatalogOptions options, String key) {
    return options.text(key).orElseThrow(() -> CatalogErrors.missingOption(options, key, "yours"));
  }
}
