package dev.serac.format.manifest;

import static dev.serac.format.manifest.ManifestEntry.UNASSIGNED;

import com.google.common.primitives.Longs;
import dev.serac.format.Snapshot;
import dev.serac.format.manifest.ManifestFile.Counts;
import dev.serac.format.manifest.ManifestFile.FieldSummary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Manifest lists, between bytes and values. */
public final class ManifestLists {
  /** {@code addedRows} is the number of row ids that the manifests took. */
  public record Assigned(List<ManifestFile> manifests, long addedRows) {}

  /** Nothing records a list's length, so our own lists say in their header how long they are. */
  private static final String MANIFEST_COUNT = "serac.manifest-count";

  private ManifestLists() {}

  /**
   * Gives new manifests the sequence number of one attempt at a commit. With a first row id, as
   * format 3 has, also reserves row ids for each data manifest that has none.
   */
  public static Assigned assign(
      List<ManifestFile> manifests, long sequenceNumber, @Nullable Long firstRowId) {
    List<ManifestFile> assigned = new ArrayList<>(manifests.size());
    long addedRows = 0;
    for (ManifestFile m : manifests) {
      Long rowId = m.firstRowId();
      if (rowId == null && firstRowId != null && m.isData()) {
        rowId = firstRowId + addedRows;
        addedRows += m.knownCounts().liveRows();
      }
      assigned.add(
          new ManifestFile(
              m.location(),
              m.lengthBytes(),
              m.specId(),
              m.content(),
              m.sequenceNumber() == UNASSIGNED ? sequenceNumber : m.sequenceNumber(),
              m.minSequenceNumber() == UNASSIGNED ? sequenceNumber : m.minSequenceNumber(),
              m.addedSnapshotId(),
              m.counts(),
              m.partitions(),
              m.keyMetadata(),
              rowId));
    }
    return new Assigned(List.copyOf(assigned), addedRows);
  }

  public static byte[] write(int formatVersion, Snapshot snapshot, List<ManifestFile> assigned) {
    AvroFileWriter file = new AvroFileWriter();
    for (ManifestFile manifest : assigned) {
      write(formatVersion, manifest, file.out());
      file.endRecord();
    }
    Map<String, String> header = new HashMap<>();
    header.put("snapshot-id", Long.toString(snapshot.snapshotId()));
    header.put("parent-snapshot-id", String.valueOf(snapshot.parentId()));
    header.put("format-version", Integer.toString(formatVersion));
    header.put(MANIFEST_COUNT, Integer.toString(assigned.size()));
    if (formatVersion >= 2) {
      header.put("sequence-number", Long.toString(snapshot.sequenceNumber()));
    }
    if (formatVersion >= 3) {
      header.put("first-row-id", String.valueOf(snapshot.firstRowId()));
    }
    return file.finish(ManifestSchemas.ofList(formatVersion), header);
  }

  private static void write(int version, ManifestFile manifest, AvroOutput out) {
    out.writeString(manifest.location());
    out.writeLong(manifest.lengthBytes());
    out.writeLong(manifest.specId());
    if (version >= 2) {
      if (manifest.sequenceNumber() == UNASSIGNED || manifest.minSequenceNumber() == UNASSIGNED) {
        throw new IllegalArgumentException(manifest.location() + " has no sequence number yet");
      }
      out.writeLong(manifest.content().ordinal());
      out.writeLong(manifest.sequenceNumber());
      out.writeLong(manifest.minSequenceNumber());
    }
    out.writeLong(manifest.addedSnapshotId());
    Counts c = manifest.knownCounts();
    long[] counts = {
      c.addedFiles(),
      c.existingFiles(),
      c.deletedFiles(),
      c.addedRows(),
      c.existingRows(),
      c.deletedRows()
    };
    for (long count : counts) {
      if (version >= 2) {
        out.writeLong(count);
      } else {
        out.writeOptionalLong(count);
      }
    }
    // An empty list of summaries would break readers of a manifest whose spec has fields.
    out.writeOptional(
        manifest.partitions().isEmpty() ? null : manifest.partitions(),
        summaries -> out.writeItems(summaries, summary -> write(summary, out)));
    out.writeOptionalBytes(manifest.keyMetadata());
    if (version >= 3) {
      out.writeOptionalLong(manifest.firstRowId());
    }
  }

  private static void write(FieldSummary summary, AvroOutput out) {
    out.writeBoolean(summary.containsNull());
    out.writeOptional(summary.containsNan(), out::writeBoolean);
    out.writeOptionalBytes(summary.lowerBound());
    out.writeOptionalBytes(summary.upperBound());
  }

  /** Decodes the list of a snapshot, and checks that it is whole. */
  public static List<ManifestFile> read(Snapshot snapshot, byte[] bytes) {
    String location = String.valueOf(snapshot.manifestList());
    try {
      AvroFile file = AvroFile.read(location, bytes);
      List<ManifestFile> manifests = new ArrayList<>();
      for (AvroFile.Block block : file.blocks()) {
        AvroInput in = new AvroInput(block.bytes(), 0);
        for (int i = 0; i < block.recordCount(); i++) {
          manifests.add(ManifestListDecoder.read(file.schema(), in, snapshot.snapshotId()));
        }
        in.expectEnd();
      }
      if (isCut(file, manifests, snapshot)) {
        throw new MalformedAvroException(
            "it was cut short after " + manifests.size() + " manifests");
      }
      return List.copyOf(manifests);
    } catch (MalformedAvroException e) {
      throw ManifestErrors.damaged("manifest list", location, e);
    }
  }

  private static boolean isCut(AvroFile file, List<ManifestFile> manifests, Snapshot snapshot) {
    if (file.metadata().containsKey(MANIFEST_COUNT)) {
      return manifests.size() < number(file.metadata(), MANIFEST_COUNT);
    }
    // Writers get a summary's totals wrong at times, so they count only where a cut is plausible.
    if (!file.endsAtBlockBoundary() || manifests.stream().anyMatch(m -> m.counts() == null)) {
      return false;
    }
    long listed = manifests.stream().mapToLong(m -> m.knownCounts().liveFiles()).sum();
    Map<String, String> summary = snapshot.summary();
    return listed < number(summary, "total-data-files") + number(summary, "total-delete-files");
  }

  private static long number(Map<String, String> values, String key) {
    Long number = Longs.tryParse(values.getOrDefault(key, ""));
    return number == null ? 0 : number;
  }
}
