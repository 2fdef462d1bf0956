package dev.serac.format.view;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Schema;
import dev.serac.format.properties.ViewProperties;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * One version of a view's metadata file.
 *
 * @param versions oldest first
 * @param otherFields JSON text of the fields that Serac does not use, kept for other engines
 */
public record ViewMetadata(
    String viewUuid,
    String location,
    List<Schema> schemas,
    List<ViewVersion> versions,
    int currentVersionId,
    List<LogEntry> versionLog,
    Map<String, String> properties,
    Map<String, String> otherFields) {
  public static final int FORMAT_VERSION = 1;

  /** From this time on, this version was the current one. */
  public record LogEntry(long timestampMillis, int versionId) {}

  public ViewMetadata {
    schemas = List.copyOf(schemas);
    versions = List.copyOf(versions);
    versionLog = List.copyOf(versionLog);
    properties = Collections.unmodifiableMap(new LinkedHashMap<>(properties));
    schema(schemas, version(versions, currentVersionId).schemaId());
  }

  /** A view with a new UUID. The ids in the schema and the version are ignored. */
  public static ViewMetadata create(
      String location, Schema schema, ViewVersion version, Map<String, String> properties) {
    return new ViewMetadata(
        UUID.randomUUID().toString(),
        location,
        List.of(schema.withSchemaId(0)),
        List.of(version.withIds(1, 0)),
        1,
        List.of(new LogEntry(version.timestampMillis(), 1)),
        properties,
        Map.of());
  }

  public ViewVersion currentVersion() {
    return version(versions, currentVersionId);
  }

  public Schema schema() {
    return schema(schemas, currentVersion().schemaId());
  }

  public ViewMetadata withProperties(Map<String, String> newProperties) {
    return new ViewMetadata(
        viewUuid,
        location,
        schemas,
        versions,
        currentVersionId,
        versionLog,
        newProperties,
        otherFields);
  }

  public ViewMetadata withLocation(String newLocation) {
    return new ViewMetadata(
        viewUuid,
        newLocation,
        schemas,
        versions,
        currentVersionId,
        versionLog,
        properties,
        otherFields);
  }

  /** This view with a new current version, and as many old ones as its properties keep. */
  public ViewMetadata redefined(Schema schema, ViewVersion version) {
    checkKeepsDialects(version);
    int schemaId =
        schemas.stream()
            .filter(known -> known.equals(schema.withSchemaId(known.schemaId())))
            .map(Schema::schemaId)
            .findFirst()
            .orElse(schemas.stream().mapToInt(Schema::schemaId).max().orElse(0) + 1);
    int versionId = versions.stream().mapToInt(ViewVersion::versionId).max().orElse(0) + 1;
    List<ViewVersion> kept =
        Stream.concat(versions.stream(), Stream.of(version.withIds(versionId, schemaId)))
            .skip(Math.max(0, versions.size() + 1 - ViewProperties.VERSIONS_TO_KEEP.in(properties)))
            .toList();
    List<Schema> used =
        Stream.concat(schemas.stream(), Stream.of(schema.withSchemaId(schemaId)))
            .distinct()
            .filter(known -> kept.stream().anyMatch(user -> user.schemaId() == known.schemaId()))
            .toList();
    List<LogEntry> log = new ArrayList<>();
    for (LogEntry entry : versionLog) {
      if (kept.stream().anyMatch(known -> known.versionId() == entry.versionId())) {
        log.add(entry);
      } else {
        // A log with a gap would name the wrong version for the times within it.
        log.clear();
      }
    }
    log.add(new LogEntry(version.timestampMillis(), versionId));
    return new ViewMetadata(
        viewUuid, location, used, kept, versionId, log, properties, otherFields);
  }

  private void checkKeepsDialects(ViewVersion next) {
    for (String dialect : currentVersion().sqlByDialect().keySet()) {
      if (next.sqlByDialect().keySet().stream().noneMatch(dialect::equalsIgnoreCase)
          && !ViewProperties.DROP_DIALECT_ALLOWED.in(properties)) {
        throw new SeracException(
            ErrorCode.UNSAFE,
            ("Cannot replace the view, due to the loss of its SQL in the dialect %s. To allow that,"
                    + " set the view property '%s' = 'true'.")
                .formatted(dialect, ViewProperties.DROP_DIALECT_ALLOWED.key()));
      }
    }
  }

  private static ViewVersion version(List<ViewVersion> versions, int id) {
    return versions.stream()
        .filter(version -> version.versionId() == id)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("the view has no version " + id));
  }

  private static Schema schema(List<Schema> schemas, int id) {
    return schemas.stream()
        .filter(schema -> schema.schemaId() == id)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("the view has no schema " + id));
  }
}
