package dev.serac.catalog.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.CatalogOptions;
import dev.serac.format.json.Json;
import dev.serac.format.properties.ValueType;
import dev.serac.storage.Locations;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A REST catalog whose configuration has been fetched: its paths, and calls to them. */
final class Server {
  private final CatalogOptions options;
  private final Set<String> advertised;
  private final Http http;
  private final Login login;

  private Server(CatalogOptions options, Set<String> advertised, Http http, Login login) {
    this.options = options;
    this.advertised = advertised;
    this.http = http;
    this.login = login;
  }

  static Server connect(CatalogOptions given) {
    Http http = new Http(given);
    Login login = Login.of(given, http);
    Server unconfigured = new Server(given, Set.of(), http, login);
    String query =
        given.text("warehouse").map(name -> "?warehouse=" + Request.encode(name)).orElse("");
    Reply reply = unconfigured.send("GET", root(given) + "/v1/config" + query, "", http::ask);
    JsonNode config = reply.json();
    if (!reply.isSuccess() || !(config.has("defaults") || config.has("overrides"))) {
      throw RestErrors.noConfiguration(given, reply);
    }
    CatalogOptions merged =
        new CatalogOptions(given.catalogName(), Json.strings(config, "defaults"))
            .with(given.asMap())
            .with(Json.strings(config, "overrides"));
    Http configured = new Http(merged);
    return new Server(
        merged,
        Set.copyOf(Json.list(config, "endpoints", Json::asText)),
        configured,
        Login.settings(merged).equals(Login.settings(given))
            ? login
            : Login.of(merged, configured));
  }

  /** This server, called with a token that it has handed out for one table. */
  Server withToken(String token) {
    return new Server(
        options,
        advertised,
        http,
        Login.of(options.with(Map.of("credential", "", "token", token)), http));
  }

  /** The catalog's URI, checked, and without a slash at its end. */
  static String root(CatalogOptions options) {
    String uri =
        options
            .text("uri")
            .orElseThrow(() -> CatalogErrors.missingOption(options, "uri", "http://host:8181"));
    return Locations.trim(httpUri(options, "uri", uri).toString());
  }

  static URI httpUri(CatalogOptions options, String key, String text) {
    try {
      URI uri = new URI(text);
      if (uri.getHost() != null && text.matches("(?i)https?://.*")) {
        return uri;
      }
      throw RestErrors.notHttp(options, key);
    } catch (URISyntaxException mayQuoteASecret) {
      throw RestErrors.notHttp(options, key);
    }
  }

  /** The user's options, over the server's defaults and under its overrides. */
  CatalogOptions options() {
    return options;
  }

  /** Whether the server has an endpoint that not all have, such as {@code GET namespaces}. */
  boolean offers(String method, String path) {
    if (!advertised.isEmpty()) {
      return advertised.contains(method + " /v1/{prefix}/" + path);
    }
    // The specification's default set has no HEAD and no views.
    return !method.equals("HEAD")
        && (!path.contains("views")
            || options.value("view-endpoints-supported", ValueType.BOOLEAN).orElse(false));
  }

  /** A namespace as one part of a path or a query. */
  String encode(List<String> namespace) {
    String separator = options.text("namespace-separator").orElse("%1F");
    return namespace.stream().map(Request::encode).collect(Collectors.joining(separator));
  }

  String pathOf(List<String> namespace) {
    return "namespaces/" + encode(namespace);
  }

  Reply ask(String method, String path) {
    return send(method, url(path), "", http::ask);
  }

  /** A POST that changes nothing. */
  Reply ask(String path, JsonNode body) {
    return send("POST", url(path), body.toString(), http::ask);
  }

  Reply post(Object subject, String path, JsonNode body) {
    requireOffered("POST", path);
    return send("POST", url(path), body.toString(), request -> http.tell(subject, request));
  }

  Reply delete(Object subject, String path) {
    requireOffered("DELETE", path);
    return send("DELETE", url(path), "", request -> http.tell(subject, request));
  }

  /** The reply, if it is a success. */
  Reply ok(Object subject, Reply reply) {
    if (!reply.isSuccess()) {
      throw RestErrors.refused(options, subject, reply);
    }
    return reply;
  }

  /** False for a 404. */
  boolean found(Object subject, Reply reply) {
    return reply.status() != 404 && ok(subject, reply).isSuccess();
  }

  /** The elements of a field in all pages of a namespace's list. */
  <T> List<T> list(List<String> namespace, String path, String field, Function<JsonNode, T> read) {
    List<T> all = new ArrayList<>();
    Map<String, String> paging = new LinkedHashMap<>();
    options
        .value("rest-page-size", ValueType.intFrom(1))
        .ifPresent(size -> paging.put("pageSize", size.toString()));
    Set<String> seenTokens = new HashSet<>();
    String token = "";
    while (seenTokens.add(token)) {
      paging.put("pageToken", token);
      Reply reply = ask("GET", path + (path.contains("?") ? "&" : "?") + Request.form(paging));
      if (!found(namespace, reply)) {
        throw CatalogErrors.namespaceNotFound(namespace);
      }
      JsonNode page = reply.json();
      all.addAll(Json.list(page, field, read));
      token = page.path("next-page-token").asText("");
    }
    return all;
  }

  /** The 404 for a path that a server lacks would be taken for a missing table or namespace. */
  private void requireOffered(String method, String path) {
    String template =
        path.replaceFirst("^namespaces/[^/]+", "namespaces/{namespace}")
            .replaceFirst("/(table|view)s/[^/]+$", "/$1s/{$1}");
    if (!offers(method, template)) {
      throw RestErrors.notAdvertised(options, method + " " + template);
    }
  }

  private String url(String path) {
    String prefix =
        options.text("prefix").map(text -> CharMatcher.is('/').trimFrom(text) + "/").orElse("");
    // Some servers hand out a prefix with this character, which no URI may hold.
    return root(options) + "/v1/" + prefix.replace("|", "%7C") + path;
  }

  private Reply send(
      String method, String url, String body, Function<Supplier<Request>, Reply> sender) {
    Request request =
        new Request(method, httpUri(options, "prefix", url), options.withPrefix("header."), body)
            .with(Map.of("Content-Type", "application/json", "Accept", "application/json"));
    Reply reply = sender.apply(() -> login.apply(request));
    boolean expired = reply.status() == 401 || reply.status() == 419;
    return expired && login.renew() ? sender.apply(() -> login.apply(request)) : reply;
  }
}
