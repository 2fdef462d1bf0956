package dev.serac.catalog.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.Namespaces;
import dev.serac.format.json.Json;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

record RestNamespaces(Server server) implements Namespaces {
  @Override
  public boolean exists(List<String> namespace) {
    String method = server.offers("HEAD", "namespaces/{namespace}") ? "HEAD" : "GET";
    return namespace.isEmpty()
        || server.found(namespace, server.ask(method, server.pathOf(namespace)));
  }

  @Override
  public List<List<String>> list(List<String> parent) {
    String path = "namespaces" + (parent.isEmpty() ? "" : "?parent=" + server.encode(parent));
    return server
        .list(parent, path, "namespaces", levels -> Json.asList(levels, Json::asText))
        .stream()
        // A server without nested namespaces may ignore the parent.
        .filter(levels -> levels.size() > parent.size())
        .sorted(Comparator.comparing(levels -> String.join(".", levels)))
        .toList();
  }

  @Override
  public Map<String, String> properties(List<String> namespace) {
    return namespace.isEmpty()
        ? Map.of()
        : Json.strings(
            present(namespace, server.ask("GET", server.pathOf(namespace))), "properties");
  }

  @Override
  public void create(List<String> namespace, Map<String, String> properties) {
    ObjectNode body = Json.object();
    body.set("namespace", Json.array(namespace));
    body.set("properties", Json.object(properties));
    Reply reply = server.post(namespace, "namespaces", body);
    if (reply.status() == 409) {
      throw CatalogErrors.namespaceExists(namespace);
    }
    server.ok(namespace, reply);
  }

  @Override
  public void alter(
      List<String> namespace, Map<String, String> updates, Collection<String> removals) {
    ObjectNode body = Json.object();
    body.set("updates", Json.object(updates));
    body.set("removals", Json.array(removals));
    present(namespace, server.post(namespace, server.pathOf(namespace) + "/properties", body));
  }

  @Override
  public boolean drop(List<String> namespace) {
    Reply reply = server.delete(namespace, server.pathOf(namespace));
    if (reply.status() == 409 || (!reply.isSuccess() && reply.errorType().contains("NotEmpty"))) {
      throw CatalogErrors.namespaceNotEmpty(namespace);
    }
    return server.found(namespace, reply);
  }

  private JsonNode present(List<String> namespace, Reply reply) {
    if (!server.found(namespace, reply)) {
      throw CatalogErrors.namespaceNotFound(namespace);
    }
    return reply.json();
  }
}
