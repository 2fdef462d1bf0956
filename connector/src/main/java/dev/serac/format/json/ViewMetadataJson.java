package dev.serac.format.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.serac.format.view.ViewMetadata;
import dev.serac.format.view.ViewVersion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A view's metadata file. */
public final class ViewMetadataJson {
  private static final Set<String> KNOWN =
      Set.of(
          "view-uuid",
          "format-version",
          "location",
          "properties",
          "schemas",
          "current-version-id",
          "versions",
          "version-log");

  private ViewMetadataJson() {}

  /** Reads plain or gzipped content. The location is only for errors. */
  public static ViewMetadata read(String location, byte[] content) {
    return MetadataDocument.read(
        location,
        content,
        in ->
            read(
                Objects.<JsonNode>requireNonNullElse(
                    Json.MAPPER.readTree(in), MissingNode.getInstance())));
  }

  /** The content for a file at this location: gzipped if it ends in {@code .gz.metadata.json}. */
  public static byte[] write(String location, ViewMetadata view) {
    ObjectNode node =
        Json.object()
            .put("view-uuid", view.viewUuid())
            .put("format-version", ViewMetadata.FORMAT_VERSION)
            .put("location", view.location())
            .put("current-version-id", view.currentVersionId());
    node.set("properties", Json.object(view.properties()));
    node.set("schemas", Json.array(view.schemas(), SchemaJson::write));
    node.set("versions", Json.array(view.versions(), ViewMetadataJson::write));
    node.set(
        "version-log",
        Json.array(
            view.versionLog(),
            entry ->
                Json.object()
                    .put("timestamp-ms", entry.timestampMillis())
                    .put("version-id", entry.versionId())));
    Json.putOtherFields(node, view.otherFields());
    return MetadataDocument.write(location, out -> out.writeTree(node));
  }

  public static ObjectNode write(ViewVersion version) {
    ObjectNode node =
        Json.object()
            .put("version-id", version.versionId())
            .put("timestamp-ms", version.timestampMillis())
            .put("schema-id", version.schemaId());
    node.set("summary", Json.object(version.summary()));
    if (version.defaultCatalog() != null) {
      node.put("default-catalog", version.defaultCatalog());
    }
    node.set("default-namespace", Json.array(version.defaultNamespace()));
    ArrayNode representations = node.putArray("representations");
    version
        .sqlByDialect()
        .forEach(
            (dialect, sql) ->
                representations
                    .addObject()
                    .put("type", "sql")
                    .put("sql", sql)
                    .put("dialect", dialect));
    version.otherRepresentations().forEach(text -> representations.add(Json.parse(text)));
    return node;
  }

  private static ViewMetadata read(JsonNode root) {
    String uuid = Json.text(root, "view-uuid");
    int formatVersion = Json.integer(root, "format-version");
    if (formatVersion != ViewMetadata.FORMAT_VERSION) {
      throw JsonErrors.unknownFormatVersion(formatVersion, ViewMetadata.FORMAT_VERSION);
    }
    return new ViewMetadata(
        uuid,
        Json.text(root, "location"),
        Json.list(root, "schemas", SchemaJson::read),
        Json.list(root, "versions", ViewMetadataJson::readVersion),
        Json.integer(root, "current-version-id"),
        Json.list(
            root,
            "version-log",
            entry ->
                new ViewMetadata.LogEntry(
                    Json.longInteger(entry, "timestamp-ms"), Json.integer(entry, "version-id"))),
        Json.strings(root, "properties"),
        Json.otherFields(root, KNOWN));
  }

  private static ViewVersion readVersion(JsonNode node) {
    Map<String, String> sqlByDialect = new LinkedHashMap<>();
    List<String> others = new ArrayList<>();
    for (JsonNode representation : Json.required(node, "representations")) {
      if (Json.text(representation, "type").equalsIgnoreCase("sql")) {
        sqlByDialect.put(Json.text(representation, "dialect"), Json.text(representation, "sql"));
      } else {
        others.add(representation.toString());
      }
    }
    return new ViewVersion(
        Json.integer(node, "version-id"),
        Json.integer(node, "schema-id"),
        Json.longInteger(node, "timestamp-ms"),
        Json.strings(node, "summary"),
        Collections.unmodifiableMap(sqlByDialect),
        List.copyOf(others),
        Json.textOrNull(node, "default-catalog"),
        Json.list(node, "default-namespace", Json::asText));
  }
}
