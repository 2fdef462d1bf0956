package dev.serac.format.manifest;

import static dev.serac.format.manifest.ManifestFields.CONTENT;
import static dev.serac.format.manifest.ManifestFields.CONTENT_OFFSET;
import static dev.serac.format.manifest.ManifestFields.CONTENT_SIZE;
import static dev.serac.format.manifest.ManifestFields.DATA_FILE;
import static dev.serac.format.manifest.ManifestFields.EQUALITY_IDS;
import static dev.serac.format.manifest.ManifestFields.FILE_FORMAT;
import static dev.serac.format.manifest.ManifestFields.FILE_PATH;
import static dev.serac.format.manifest.ManifestFields.FILE_SEQUENCE_NUMBER;
import static dev.serac.format.manifest.ManifestFields.FILE_SIZE;
import static dev.serac.format.manifest.ManifestFields.FIRST_ROW_ID;
import static dev.serac.format.manifest.ManifestFields.KEY_METADATA;
import static dev.serac.format.manifest.ManifestFields.PARTITION;
import static dev.serac.format.manifest.ManifestFields.RECORD_COUNT;
import static dev.serac.format.manifest.ManifestFields.REFERENCED_DATA_FILE;
import static dev.serac.format.manifest.ManifestFields.SEQUENCE_NUMBER;
import static dev.serac.format.manifest.ManifestFields.SNAPSHOT_ID;
import static dev.serac.format.manifest.ManifestFields.SORT_ORDER_ID;
import static dev.serac.format.manifest.ManifestFields.SPLIT_OFFSETS;

import dev.serac.format.Bytes;
import dev.serac.format.ColumnMetrics;
import dev.serac.format.DataFile;
import dev.serac.format.FileFormat;
import dev.serac.format.Metrics;
import dev.serac.format.Partition;
import dev.serac.format.Type;
import dev.serac.format.manifest.ManifestEntry.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes the records of one manifest by field id, and fills in what they inherit. */
final class EntryDecoder {
  private static final Status[] STATUSES = Status.values();
  private static final DataFile.Content[] CONTENTS = DataFile.Content.values();
  private static final FileFormat[] FORMATS = FileFormat.values();
  private static final int METRIC_KINDS = MetricKind.values().length;

  private final AvroField schema;
  private final ManifestFile manifest;
  private final MetricsProjection projection;
  private final PartitionCodec partitions;

  EntryDecoder(
      AvroField schema,
      ManifestFile manifest,
      Type.Struct partitionType,
      MetricsProjection metrics) {
    this.schema = schema;
    this.manifest = manifest;
    this.projection = metrics;
    this.partitions =
        new PartitionCodec(schema.requiredField(DATA_FILE).requiredField(PARTITION), partitionType);
  }

  static Status status(AvroField field, AvroInput in) {
    return field.readCode(in, STATUSES);
  }

  /** The last argument counts the rows of earlier entries that inherit their row ids. */
  ManifestEntry read(AvroInput in, Status status, long inheritingRowsBefore) {
    Long firstRowId = manifest.firstRowId();
    Long inheritedRowId =
        firstRowId == null || status == Status.DELETED || !manifest.isData()
            ? null
            : firstRowId + inheritingRowsBefore;
    long snapshotId = manifest.addedSnapshotId();
    Long dataSequence = null;
    Long fileSequence = null;
    DataFile file = null;
    for (AvroField field : schema.fields()) {
      if (field.isNull(in)) {
        continue;
      }
      switch (field.id()) {
        case SNAPSHOT_ID -> snapshotId = field.readLong(in);
        case SEQUENCE_NUMBER -> dataSequence = field.readLong(in);
        case FILE_SEQUENCE_NUMBER -> fileSequence = field.readLong(in);
        case DATA_FILE -> file = readFile(field, in, inheritedRowId);
        default -> field.skip(in);
      }
    }
    if (dataSequence == null && status == Status.EXISTING && manifest.sequenceNumber() > 0) {
      // A guess would decide which deletes apply to the file.
      throw new MalformedAvroException("an existing entry has no sequence number");
    }
    long data = dataSequence == null ? manifest.sequenceNumber() : dataSequence;
    // Early writers of format 2 had no file sequence number.
    long fallback = status == Status.ADDED ? manifest.sequenceNumber() : data;
    return new ManifestEntry(
        status,
        snapshotId,
        data,
        fileSequence == null ? fallback : fileSequence,
        schema.present(file),
        manifest.location());
  }

  private DataFile readFile(AvroField record, AvroInput in, @Nullable Long inheritedRowId) {
    DataFile.Content content = DataFile.Content.DATA;
    String location = null;
    String format = null;
    Partition partition = null;
    Long recordCount = null;
    Long fileSize = null;
    Map<Integer, Object[]> metrics = new HashMap<>();
    Bytes keyMetadata = null;
    List<Long> splitOffsets = new ArrayList<>();
    List<Integer> equalityIds = new ArrayList<>();
    Integer sortOrderId = null;
    Long firstRowId = inheritedRowId;
    String referenced = null;
    Long contentOffset = null;
    Long contentSize = null;
    for (AvroField field : record.fields()) {
      if (field.isNull(in)) {
        continue;
      }
      switch (field.id()) {
        case CONTENT -> content = field.readCode(in, CONTENTS);
        case FILE_PATH -> location = field.readString(in);
        case FILE_FORMAT -> format = field.readString(in);
        case PARTITION -> partition = partitions.read(in);
        case RECORD_COUNT -> recordCount = field.readLong(in);
        case FILE_SIZE -> fileSize = field.readLong(in);
        case KEY_METADATA -> keyMetadata = Bytes.wrap(field.readBytes(in));
        case SPLIT_OFFSETS ->
            field.forEachItem(in, () -> splitOffsets.add(field.element().readLong(in)));
        case EQUALITY_IDS ->
            field.forEachItem(in, () -> equalityIds.add(field.element().readInt(in)));
        case SORT_ORDER_ID -> sortOrderId = field.readInt(in);
        case FIRST_ROW_ID -> firstRowId = field.readLong(in);
        case REFERENCED_DATA_FILE -> referenced = field.readString(in);
        case CONTENT_OFFSET -> contentOffset = field.readLong(in);
        case CONTENT_SIZE -> contentSize = field.readLong(in);
        default -> readMetricsOrSkip(field, in, metrics);
      }
    }
    location = record.present(location);
    if ((content == DataFile.Content.DATA) != manifest.isData()) {
      throw new MalformedAvroException("it mixes up data files and delete files");
    }
    return new DataFile(
        content,
        location,
        formatOf(location, record.present(format)),
        manifest.specId(),
        record.present(partition),
        record.present(recordCount),
        record.present(fileSize),
        toMetrics(metrics),
        keyMetadata,
        splitOffsets,
        equalityIds,
        sortOrderId,
        firstRowId,
        referenced,
        contentOffset,
        contentSize);
  }

  private void readMetricsOrSkip(AvroField field, AvroInput in, Map<Integer, Object[]> metrics) {
    MetricKind kind = projection.isEmpty() ? null : MetricKind.withFieldId(field.id());
    if (kind == null) {
      field.skip(in);
      return;
    }
    AvroField[] pair = field.element().fields();
    field.expect(pair.length == 2);
    field.forEachItem(
        in,
        () -> {
          field.expect(!pair[0].isNull(in));
          int columnId = pair[0].readInt(in);
          if (pair[1].isNull(in)) {
            return;
          }
          if (projection.includes(columnId)) {
            metrics.computeIfAbsent(columnId, unused -> new Object[METRIC_KINDS])[kind.ordinal()] =
                kind.isBound() ? Bytes.wrap(pair[1].readBytes(in)) : (Object) pair[1].readLong(in);
          } else {
            pair[1].skip(in);
          }
        });
  }

  private static Metrics toMetrics(Map<Integer, Object[]> byKind) {
    if (byKind.isEmpty()) {
      return Metrics.NONE;
    }
    Map<Integer, ColumnMetrics> columns = new HashMap<>();
    byKind.forEach(
        (id, m) ->
            columns.put(
                id,
                new ColumnMetrics(
                    (Long) m[0],
                    (Long) m[1],
                    (Long) m[2],
                    (Long) m[3],
                    (Bytes) m[4],
                    (Bytes) m[5])));
    return new Metrics(columns);
  }

  private FileFormat formatOf(String location, String name) {
    for (FileFormat format : FORMATS) {
      if (format.name().equalsIgnoreCase(name)) {
        return format;
      }
    }
    throw ManifestErrors.unknownFileFormat(manifest.location(), location, name);
  }
}
