package dev.serac.format;

import dev.serac.format.properties.TableProperties;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table's metadata file, of any format version. It stays on the driver. Its maps
 * are unmodifiable and keep the file's order.
 *
 * @param snapshots by id, oldest first
 * @param refs by name; {@code main} is the current snapshot, if there is one
 * @param otherFields JSON text of the fields that Serac does not use, kept for other engines
 */
public record TableMetadata(
    int formatVersion,
    @Nullable String tableUuid,
    String location,
    long lastSequenceNumber,
    long lastUpdatedMillis,
    int lastColumnId,
    Map<Integer, Schema> schemas,
    int currentSchemaId,
    Map<Integer, PartitionSpec> specs,
    int defaultSpecId,
    int lastPartitionId,
    Map<Integer, SortOrder> sortOrders,
    int defaultSortOrderId,
    Map<String, String> properties,
    Map<Long, Snapshot> snapshots,
    Map<String, SnapshotRef> refs,
    List<SnapshotLogEntry> snapshotLog,
    List<MetadataLogEntry> metadataLog,
    List<StatisticsFile> statistics,
    List<PartitionStatisticsFile> partitionStatistics,
    long nextRowId,
    Map<String, String> otherFields) {

  public static final int NEWEST_FORMAT_VERSION = 3;

  /** From this time on, this snapshot was the current one. */
  public record SnapshotLogEntry(long timestampMillis, long snapshotId) {}

  /** An earlier metadata file. */
  public record MetadataLogEntry(long timestampMillis, String location) {}

  public Schema schema() {
    return present(schemas, currentSchemaId, "schema");
  }

  /** The schema that was current when the snapshot was made, or today's if it names none. */
  public Schema schemaOf(Snapshot snapshot) {
    Integer id = snapshot.schemaId();
    return id == null ? schema() : schemas.getOrDefault(id, schema());
  }

  public PartitionSpec spec() {
    return spec(defaultSpecId);
  }

  public PartitionSpec spec(int specId) {
    return present(specs, specId, "partition spec");
  }

  public SortOrder sortOrder() {
    return present(sortOrders, defaultSortOrderId, "sort order");
  }

  public Optional<Snapshot> snapshot(long snapshotId) {
    return Optional.ofNullable(snapshots.get(snapshotId));
  }

  public Optional<SnapshotRef> ref(String name) {
    return Optional.ofNullable(refs.get(name));
  }

  /** The snapshot that a branch or a tag points at. */
  public Optional<Snapshot> head(String refName) {
    return ref(refName).flatMap(ref -> snapshot(ref.snapshotId()));
  }

  public Optional<Snapshot> currentSnapshot() {
    return head(SnapshotRef.MAIN);
  }

  /** A snapshot and its ancestors, newest first, as far as they have not expired. */
  public List<Snapshot> ancestry(long snapshotId) {
    List<Snapshot> line = new ArrayList<>();
    Snapshot next = snapshots.get(snapshotId);
    // The size bounds the walk where damaged metadata makes a snapshot its own ancestor.
    while (next != null && line.size() < snapshots.size()) {
      line.add(next);
      next = next.parentId() == null ? null : snapshots.get(next.parentId());
    }
    return line;
  }

  /** A field as the current schema has it or, once dropped, as the last schema that had it. */
  public Optional<Field> latestField(int fieldId) {
    return schema()
        .field(fieldId)
        .or(
            () ->
                schemas.values().stream()
                    .filter(schema -> schema.field(fieldId).isPresent())
                    .max(Comparator.comparingInt(Schema::schemaId))
                    .flatMap(schema -> schema.field(fieldId)));
  }

  /** The types of a spec's {@link Partition} values. */
  public Type.Struct partitionType(PartitionSpec spec) {
    return new Type.Struct(spec.fields().stream().map(this::partitionColumn).toList());
  }

  /**
   * The fields of all specs whose source columns still exist, by field id and under their latest
   * names: the type of {@code _partition} and of the metadata tables' {@code partition}. A retired
   * field whose name another field has too gets its id as a suffix.
   */
  public Type.Struct unifiedPartitionType() {
    Map<Integer, Field> fields = new TreeMap<>();
    for (PartitionSpec spec : new TreeMap<>(specs).values()) {
      for (PartitionField field : spec.fields()) {
        if (schema().field(field.sourceId()).isPresent()) {
          fields.merge(
              field.fieldId(),
              partitionColumn(field),
              (older, newer) ->
                  field.transform() == Transform.VOID ? newer.withType(older.type()) : newer);
        }
      }
    }
    return new Type.Struct(
        fields.values().stream()
            .map(
                field ->
                    yieldsName(field, fields.values())
                        ? field.withName(field.name() + "_" + field.id())
                        : field)
            .toList());
  }

  private boolean yieldsName(Field field, Collection<Field> all) {
    return spec().fields().stream().noneMatch(current -> current.fieldId() == field.id())
        && all.stream()
            .anyMatch(other -> other.id() != field.id() && other.name().equals(field.name()));
  }

  public TableMetadata withMetadataLog(List<MetadataLogEntry> newLog) {
    return new TableMetadata(
        formatVersion,
        tableUuid,
        location,
        lastSequenceNumber,
        lastUpdatedMillis,
        lastColumnId,
        schemas,
        currentSchemaId,
        specs,
        defaultSpecId,
        lastPartitionId,
        sortOrders,
        defaultSortOrderId,
        properties,
        snapshots,
        refs,
        snapshotLog,
        List.copyOf(newLog),
        statistics,
        partitionStatistics,
        nextRowId,
        otherFields);
  }

  /** The folder for new metadata files, manifests and statistics, without a slash at its end. */
  public String metadataFolder() {
    return TableProperties.metadataFolder(location, properties);
  }

  private Field partitionColumn(PartitionField field) {
    Type source = latestField(field.sourceId()).map(Field::type).orElse(Type.UNKNOWN);
    return Field.optional(field.fieldId(), field.name(), field.transform().resultType(source));
  }

  private static <T> T present(Map<Integer, T> byId, int id, String what) {
    T value = byId.get(id);
    if (value == null) {
      throw new IllegalArgumentException("The table has no " + what + " with id " + id);
    }
    return value;
  }
}
