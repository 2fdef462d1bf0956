package dev.serac.format.manifest;

import static dev.serac.format.manifest.ManifestEntry.UNASSIGNED;

import dev.serac.format.Bytes;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.TableMetadata;
import dev.serac.format.Type;
import dev.serac.format.manifest.ManifestEntry.Status;
import dev.serac.format.manifest.ManifestFile.Content;
import dev.serac.format.manifest.ManifestFile.Counts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one manifest in memory. New files inherit their sequence numbers from the manifest list,
 * so the result serves every attempt at a commit.
 */
public final class ManifestWriter {
  /** The manifest has no sequence numbers until {@link ManifestLists#assign}. */
  public record Written(ManifestFile manifest, byte[] bytes) {}

  private static final long V1_BLOCK_SIZE = 64 << 20;

  private final ManifestLayout layout;
  private final Content content;
  private final long snapshotId;
  private final List<PartitionSummarizer> summarizers;
  private final AvroFileWriter file = new AvroFileWriter();
  private final AvroOutput out = file.out();
  private Counts counts = Counts.NONE;
  private long minSequenceNumber = UNASSIGNED;

  public ManifestWriter(TableMetadata table, int specId, Content content, long snapshotId) {
    this(ManifestLayout.of(table, specId), content, snapshotId);
  }

  public ManifestWriter(ManifestLayout layout, Content content, long snapshotId) {
    this.layout = layout;
    this.content = content;
    this.snapshotId = snapshotId;
    this.summarizers =
        layout.partitionType().fields().stream()
            .map(field -> new PartitionSummarizer(field.type()))
            .toList();
  }

  public void added(DataFile added) {
    added(added, UNASSIGNED);
  }

  /** Adds a file whose rows count as old as this data sequence number. */
  public void added(DataFile added, long dataSequenceNumber) {
    write(Status.ADDED, snapshotId, dataSequenceNumber, UNASSIGNED, added);
  }

  public void existing(ManifestEntry entry) {
    write(Status.EXISTING, entry.snapshotId(), entry);
  }

  public void deleted(ManifestEntry entry) {
    write(Status.DELETED, snapshotId, entry);
  }

  /** Writes the entry as it is. Only an added one may have unassigned sequence numbers. */
  public void add(ManifestEntry entry) {
    write(entry.status(), entry.snapshotId(), entry);
  }

  /** The size so far, without the header. */
  public long sizeInBytes() {
    return file.sizeInBytes();
  }

  public int entryCount() {
    return counts.addedFiles() + counts.existingFiles() + counts.deletedFiles();
  }

  public Written finish(String location) {
    List<Field> fields = new ArrayList<>(layout.partitionType().fields());
    for (int i = 0; i < fields.size(); i++) {
      fields.set(i, fields.get(i).withType(summarizers.get(i).type()));
    }
    Map<String, String> header = new HashMap<>(layout.header());
    if (layout.formatVersion() >= 2) {
      header.put("content", content == Content.DATA ? "data" : "deletes");
    }
    byte[] bytes =
        file.finish(
            ManifestSchemas.ofManifest(layout.formatVersion(), new Type.Struct(fields)), header);
    List<ManifestFile.FieldSummary> summaries =
        summarizers.stream().allMatch(PartitionSummarizer::isSafeForEveryReader)
            ? summarizers.stream().map(PartitionSummarizer::summary).toList()
            : List.of();
    return new Written(
        new ManifestFile(
            location,
            bytes.length,
            layout.specId(),
            content,
            UNASSIGNED,
            minSequenceNumber,
            snapshotId,
            counts,
            summaries,
            null,
            null),
        bytes);
  }

  private void write(Status status, long entrySnapshotId, ManifestEntry entry) {
    write(
        status,
        entrySnapshotId,
        entry.dataSequenceNumber(),
        entry.fileSequenceNumber(),
        entry.file());
  }

  private void write(
      Status status, long entrySnapshotId, long dataSequence, long fileSequence, DataFile data) {
    check(data);
    // Format 1 stores no sequence numbers, so those read from an unlisted manifest are unassigned.
    boolean inherits = dataSequence == UNASSIGNED || fileSequence == UNASSIGNED;
    if (inherits && status != Status.ADDED && layout.formatVersion() >= 2) {
      throw new IllegalArgumentException("Only an added file can inherit: " + data.location());
    }
    out.writeLong(status.ordinal());
    out.writeOptionalLong(entrySnapshotId);
    if (layout.formatVersion() >= 2) {
      out.writeOptionalLong(dataSequence == UNASSIGNED ? null : dataSequence);
      out.writeOptionalLong(fileSequence == UNASSIGNED ? null : fileSequence);
    }
    write(data);
    file.endRecord();
    counts = counts.plus(status, data.recordCount());
    if (status != Status.DELETED
        && dataSequence != UNASSIGNED
        && (minSequenceNumber == UNASSIGNED || dataSequence < minSequenceNumber)) {
      minSequenceNumber = dataSequence;
    }
  }

  private void check(DataFile data) {
    int neededVersion = data.isDeletionVector() ? 3 : data.isData() ? 1 : 2;
    if (data.specId() != layout.specId()
        || data.partition().size() != summarizers.size()
        || data.isData() != (content == Content.DATA)
        || layout.formatVersion() < neededVersion) {
      throw new IllegalArgumentException(
          "%s (%s, spec %d) does not belong in a format %d %s manifest of spec %d"
              .formatted(
                  data.location(),
                  data.content(),
                  data.specId(),
                  layout.formatVersion(),
                  content,
                  layout.specId()));
    }
  }

  private void write(DataFile data) {
    int version = layout.formatVersion();
    if (version >= 2) {
      out.writeLong(data.content().ordinal());
    }
    out.writeString(data.location());
    out.writeString(data.format().name());
    for (int i = 0; i < summarizers.size(); i++) {
      PartitionSummarizer field = summarizers.get(i);
      out.writeOptional(
          field.add(data.partition().value(i)),
          value -> PartitionCodec.write(field.type(), value, out));
    }
    out.writeLong(data.recordCount());
    out.writeLong(data.fileSizeBytes());
    if (version == 1) {
      out.writeLong(V1_BLOCK_SIZE);
    }
    for (MetricKind kind : MetricKind.values()) {
      out.writeOptional(kind.of(data), entries -> out.writeItems(entries, this::writeMetric));
    }
    out.writeOptionalBytes(data.keyMetadata());
    writeNumbers(data.splitOffsets());
    if (version >= 2) {
      writeNumbers(data.equalityIds());
    }
    out.writeOptionalLong(data.sortOrderId());
    if (version >= 3) {
      out.writeOptionalLong(data.firstRowId());
    }
    if (version >= 2) {
      out.writeOptional(data.referencedDataFile(), out::writeString);
    }
    if (version >= 3) {
      out.writeOptionalLong(data.contentOffset());
      out.writeOptionalLong(data.contentSizeBytes());
    }
  }

  private void writeMetric(Map.Entry<Integer, Object> metric) {
    out.writeLong(metric.getKey());
    if (metric.getValue() instanceof Bytes bound) {
      out.writeBytes(bound.array());
    } else {
      out.writeLong((Long) metric.getValue());
    }
  }

  private <T extends Number> void writeNumbers(List<T> numbers) {
    @Nullable List<T> stored = numbers.isEmpty() ? null : numbers;
    out.writeOptional(stored, items -> out.writeItems(items, n -> out.writeLong(n.longValue())));
  }
}
