package dev.serac.catalog.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.TableName;
import dev.serac.catalog.View;
import dev.serac.catalog.Views;
import dev.serac.format.Update;
import dev.serac.format.json.Json;
import dev.serac.format.json.SchemaJson;
import dev.serac.format.json.UpdateJson;
import dev.serac.format.json.ViewMetadataJson;
import dev.serac.format.view.ViewMetadata;
import dev.serac.format.view.ViewVersion;
import java.util.List;
import java.util.Map;
import java.util.Optional;

record RestViews(Server server, Resources views) implements Views {
  @Override
  public List<TableName> list(List<String> namespace) {
    return views.list(namespace);
  }

  @Override
  public boolean exists(TableName name) {
    return views.exists(name);
  }

  @Override
  public Optional<View> find(TableName name) {
    return views.find(name).map(result -> read(name, result));
  }

  @Override
  public View create(TableName name, ViewMetadata view) {
    if (!views.isOffered()) {
      throw CatalogErrors.notOffered(server.options(), "views");
    }
    ObjectNode body = Json.object().put("name", name.name());
    if (!view.location().equals(RestCatalog.SERVERS_CHOICE)) {
      body.put("location", view.location());
    }
    body.set("schema", SchemaJson.write(view.schema()));
    body.set("view-version", ViewMetadataJson.write(view.currentVersion()));
    body.set("properties", Json.object(view.properties()));
    return read(
        name, views.created(name, server.post(name, views.collection(name.namespace()), body)));
  }

  @Override
  public View replace(View base, ViewMetadata next) {
    TableName name = base.name();
    ObjectNode body = Json.object();
    body.putArray("requirements")
        .addObject()
        .put("type", "assert-view-uuid")
        .put("uuid", base.metadata().viewUuid());
    addUpdates(base.metadata(), next, body.putArray("updates"));
    Reply reply = server.post(name, views.pathOf(name), body);
    if (reply.status() == 409 || reply.status() == 404) {
      throw RestErrors.conflict(name, reply);
    }
    return read(name, server.ok(name, reply).json());
  }

  @Override
  public boolean drop(TableName name) {
    return views.drop(name);
  }

  @Override
  public void rename(TableName from, TableName to) {
    views.rename(from, to);
  }

  private static void addUpdates(ViewMetadata base, ViewMetadata next, ArrayNode updates) {
    Map<String, String> before = base.properties();
    Map<String, String> changed =
        Maps.filterEntries(
            next.properties(), entry -> !entry.getValue().equals(before.get(entry.getKey())));
    List<String> removed =
        List.copyOf(Sets.difference(before.keySet(), next.properties().keySet()));
    updates.add(UpdateJson.write(new Update.SetProperties(changed)));
    updates.add(UpdateJson.write(new Update.RemoveProperties(removed)));
    updates.add(UpdateJson.write(new Update.SetLocation(next.location())));
    // A server does not count a version that it already has as added.
    Optional<ViewVersion> known =
        base.versions().stream().filter(next.currentVersion()::definesTheSameAs).findFirst();
    if (known.isEmpty()) {
      ObjectNode version = ViewMetadataJson.write(next.currentVersion());
      if (!base.schemas().contains(next.schema())) {
        updates.add(UpdateJson.write(new Update.AddSchema(next.schema())));
        version.put("schema-id", Update.LAST_ADDED);
      }
      updates.addObject().put("action", "add-view-version").set("view-version", version);
    }
    if (next.currentVersionId() != base.currentVersionId()) {
      updates
          .addObject()
          .put("action", "set-current-view-version")
          .put("view-version-id", known.map(ViewVersion::versionId).orElse(Update.LAST_ADDED));
    }
  }

  private static View read(TableName name, JsonNode result) {
    String location = result.path("metadata-location").asText();
    byte[] metadata = result.path("metadata").toString().getBytes(UTF_8);
    return new View(name, location, ViewMetadataJson.read(location, metadata));
  }
}
