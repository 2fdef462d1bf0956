package dev.serac.catalog.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.ObjectKind;
import dev.serac.catalog.TableName;
import dev.serac.format.json.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The calls that are alike for tables and views. The protocol has neither in the root namespace.
 */
record Resources(Server server, ObjectKind kind) {
  static ObjectNode identifier(TableName name) {
    return Json.object().put("name", name.name()).set("namespace", Json.array(name.namespace()));
  }

  String pathOf(TableName name) {
    return collection(name.namespace()) + "/" + Request.encode(name.name());
  }

  String collection(List<String> namespace) {
    if (namespace.isEmpty()) {
      throw RestErrors.noNamespace();
    }
    return server.pathOf(namespace) + "/" + plural();
  }

  boolean isOffered() {
    return kind == ObjectKind.TABLE || server.offers("GET", "namespaces/{namespace}/views/{view}");
  }

  List<TableName> list(List<String> namespace) {
    if (namespace.isEmpty() || !isOffered()) {
      return List.of();
    }
    return server
        .list(
            namespace,
            collection(namespace),
            "identifiers",
            id -> new TableName(namespace, Json.text(id, "name")))
        .stream()
        .sorted(Comparator.comparing(TableName::name))
        .toList();
  }

  boolean exists(TableName name) {
    String template = kind == ObjectKind.TABLE ? "tables/{table}" : "views/{view}";
    String method = server.offers("HEAD", "namespaces/{namespace}/" + template) ? "HEAD" : "GET";
    return canExist(name) && server.found(name, server.ask(method, pathOf(name)));
  }

  Optional<JsonNode> find(TableName name) {
    if (!canExist(name)) {
      return Optional.empty();
    }
    Reply reply = server.ask("GET", pathOf(name));
    return server.found(name, reply) ? Optional.of(reply.json()) : Optional.empty();
  }

  boolean drop(TableName name) {
    return canExist(name) && server.found(name, server.delete(name, pathOf(name)));
  }

  void rename(TableName from, TableName to) {
    ObjectNode body = Json.object();
    body.set("source", identifier(from));
    body.set("destination", identifier(to));
    Reply reply = server.post(from, plural() + "/rename", body);
    if (reply.status() == 404 && !reply.errorType().contains("Namespace")) {
      throw kind.notFound(from);
    }
    created(to, reply);
  }

  /** The reply to a request that gives something a new name, if that succeeded. */
  JsonNode created(TableName name, Reply reply) {
    return switch (reply.status()) {
      case 404 -> throw CatalogErrors.namespaceNotFound(name.namespace());
      case 409 -> throw kind.nameTaken(name);
      default -> server.ok(name, reply).json();
    };
  }

  private boolean canExist(TableName name) {
    return !name.namespace().isEmpty() && isOffered();
  }

  private String plural() {
    return kind == ObjectKind.TABLE ? "tables" : "views";
  }
}
