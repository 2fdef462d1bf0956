package dev.serac.format;

import com.google.common.base.CharMatcher;
import dev.serac.format.TableMetadata.SnapshotLogEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Table metadata while {@link Update}s are being applied to it. */
public final class MetadataDraft {
  final Alternatives<Schema> schemas;
  final Alternatives<PartitionSpec> specs;
  final Alternatives<SortOrder> sortOrders;
  final HistoryDraft history;
  final Map<String, String> properties;
  final Map<Long, StatisticsFile> statistics = new LinkedHashMap<>();
  final Map<Long, PartitionStatisticsFile> partitionStatistics = new LinkedHashMap<>();

  private final TableMetadata base;
  private final List<Schema> addedSchemas = new ArrayList<>();
  private int formatVersion;
  private @Nullable String uuid;
  private String location;

  MetadataDraft(TableMetadata base) {
    this.base = base;
    formatVersion = base.formatVersion();
    uuid = base.tableUuid();
    location = base.location();
    schemas = new Alternatives<>("schema", base.schemas(), base.currentSchemaId());
    specs = new Alternatives<>("partition spec", base.specs(), base.defaultSpecId());
    sortOrders = new Alternatives<>("sort order", base.sortOrders(), base.defaultSortOrderId());
    history = new HistoryDraft(base);
    properties = new LinkedHashMap<>(base.properties());
    base.statistics().forEach(file -> statistics.put(file.snapshotId(), file));
    base.partitionStatistics().forEach(file -> partitionStatistics.put(file.snapshotId(), file));
  }

  int formatVersion() {
    return formatVersion;
  }

  void assignUuid(String newUuid) {
    if (uuid != null && !uuid.equals(newUuid)) {
      throw new IllegalArgumentException("The table already has the UUID " + uuid);
    }
    uuid = newUuid;
  }

  void upgrade(int newVersion) {
    if (newVersion < formatVersion) {
      throw FormatErrors.downgrade(formatVersion, newVersion);
    }
    if (newVersion > TableMetadata.NEWEST_FORMAT_VERSION) {
      throw FormatErrors.upgradeTooFar(newVersion);
    }
    formatVersion = newVersion;
  }

  void moveTo(String newLocation) {
    location = CharMatcher.is('/').trimTrailingFrom(newLocation);
  }

  void addSchema(Schema schema) {
    schemas.add(schema.schemaId(), schema::withSchemaId);
    addedSchemas.add(schema);
  }

  TableMetadata finish(long nowMillis) {
    if (location.isEmpty()) {
      throw FormatErrors.noLocation();
    }
    addedSchemas.forEach(this::checkStorable);
    long updatedMillis = Math.max(history.commitMillis(nowMillis), base.lastUpdatedMillis());
    List<SnapshotLogEntry> log = history.log(updatedMillis);
    return new TableMetadata(
        formatVersion,
        uuid == null && formatVersion >= 2 ? UUID.randomUUID().toString() : uuid,
        location,
        history.lastSequenceNumber,
        log.stream().mapToLong(SnapshotLogEntry::timestampMillis).reduce(updatedMillis, Math::max),
        addedSchemas.stream()
            .mapToInt(Schema::highestFieldId)
            .reduce(base.lastColumnId(), Math::max),
        schemas.all(),
        schemas.chosenId(),
        specs.all(),
        specs.chosenId(),
        specs.all().values().stream()
            .mapToInt(PartitionSpec::highestFieldId)
            .reduce(base.lastPartitionId(), Math::max),
        sortOrders.all(),
        sortOrders.chosenId(),
        Collections.unmodifiableMap(properties),
        Collections.unmodifiableMap(history.snapshots),
        Collections.unmodifiableMap(history.refs),
        log,
        base.metadataLog(),
        List.copyOf(statistics.values()),
        List.copyOf(partitionStatistics.values()),
        history.nextRowId,
        base.otherFields());
  }

  /** Keeps a commit from writing metadata that a reader would then refuse. */
  private void checkStorable(Schema schema) {
    for (int id : schema.fieldIds()) {
      List<Field> path = schema.path(id);
      if (path.size() > Schema.MAX_DEPTH) {
        throw FormatErrors.nestedTooDeeply(path.get(0).name());
      }
      Type type = path.get(path.size() - 1).type();
      if (type.firstFormatVersion() > formatVersion) {
        throw FormatErrors.typeNeedsUpgrade(schema.fullName(id), type, formatVersion);
      }
    }
  }
}
