package dev.serac.format.manifest;

import static dev.serac.format.manifest.ManifestFields.DATA_FILE;
import static dev.serac.format.manifest.ManifestFields.FIRST_ROW_ID;
import static dev.serac.format.manifest.ManifestFields.PARTITION;
import static dev.serac.format.manifest.ManifestFields.RECORD_COUNT;
import static dev.serac.format.manifest.ManifestFields.STATUS;

import com.google.common.primitives.Ints;
import dev.serac.format.Type;
import dev.serac.format.manifest.ManifestEntry.Status;
import dev.serac.format.manifest.ManifestFile.Counts;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A manifest in memory: its decompressed bytes, and where each entry starts. That is several times
 * smaller than the entries as objects, and any one of them can be decoded alone. It is immutable.
 */
public final class Manifest {
  private static final int INDEX_BYTES_PER_ENTRY = 28;

  private final String location;
  private final int lengthBytes;
  private final AvroFile file;
  private final byte[][] blocks;
  private final int[] offsets;
  private final Status[] statuses;
  private final long[] inheritingRowsBefore;
  private final long[] partitionHashes;
  private Counts counts = Counts.NONE;

  /** Decodes a manifest, and checks that it is as whole as its manifest list says. */
  public static Manifest read(ManifestFile listed, byte[] bytes) {
    Manifest manifest = readUnlisted(listed.location(), bytes);
    // Some writers record a wrong length for a whole manifest, so the length alone proves nothing.
    if (bytes.length != listed.lengthBytes() && manifest.lacksEntriesOf(listed)) {
      throw manifest.damaged(
          new MalformedAvroException(
              "it was cut short, to " + bytes.length + " of " + listed.lengthBytes() + " bytes"));
    }
    return manifest;
  }

  /** Decodes a manifest of early format 1, whose snapshots name manifests without a list. */
  public static Manifest readUnlisted(String location, byte[] bytes) {
    try {
      return new Manifest(location, bytes);
    } catch (MalformedAvroException e) {
      throw ManifestErrors.damaged("manifest", location, e);
    }
  }

  private Manifest(String location, byte[] bytes) {
    this.location = location;
    this.lengthBytes = bytes.length;
    this.file = AvroFile.read(location, bytes);
    int size = file.blocks().stream().mapToInt(AvroFile.Block::recordCount).sum();
    this.blocks = new byte[size][];
    this.offsets = new int[size];
    this.statuses = new Status[size];
    this.inheritingRowsBefore = new long[size + 1];
    this.partitionHashes = new long[size];
    int entry = 0;
    for (AvroFile.Block block : file.blocks()) {
      AvroInput in = new AvroInput(block.bytes(), 0);
      for (int i = 0; i < block.recordCount(); i++) {
        blocks[entry] = block.bytes();
        index(entry++, in);
      }
      in.expectEnd();
    }
  }

  private void index(int entry, AvroInput in) {
    offsets[entry] = in.position();
    Status status = null;
    long rows = 0;
    boolean inherits = true;
    for (AvroField field : file.schema().fields()) {
      if (field.isNull(in)) {
        continue;
      }
      if (field.id() == STATUS) {
        status = EntryDecoder.status(field, in);
      } else if (field.id() != DATA_FILE) {
        field.skip(in);
      } else {
        for (AvroField part : field.fields()) {
          int start = in.position();
          if (part.isNull(in)) {
            continue;
          }
          if (part.id() == RECORD_COUNT) {
            rows = part.readLong(in);
          } else {
            part.skip(in);
          }
          inherits &= part.id() != FIRST_ROW_ID;
          if (part.id() == PARTITION) {
            partitionHashes[entry] = in.hashFrom(start);
          }
        }
      }
    }
    statuses[entry] = file.schema().present(status);
    counts = counts.plus(statuses[entry], rows);
    // A list reserves row ids for added and existing rows only, so deleted entries may take none.
    inheritingRowsBefore[entry + 1] =
        inheritingRowsBefore[entry] + (inherits && status != Status.DELETED ? rows : 0);
  }

  private boolean lacksEntriesOf(ManifestFile listed) {
    Counts expected = listed.counts();
    return expected == null
        ? lengthBytes < listed.lengthBytes() && file.endsAtBlockBoundary()
        : size() < expected.liveFiles() + expected.deletedFiles();
  }

  public int size() {
    return offsets.length;
  }

  public Counts counts() {
    return counts;
  }

  public boolean isLive(int entry) {
    return statuses[entry] != Status.DELETED;
  }

  /** Equal for equal partitions of one spec, and almost never otherwise. Good for counting only. */
  public long partitionHash(int entry) {
    return partitionHashes[entry];
  }

  public long memoryBytes() {
    long decoded = file.blocks().stream().mapToLong(block -> block.bytes().length).sum();
    return decoded + (long) INDEX_BYTES_PER_ENTRY * size() + 1024;
  }

  /** What an entry of a manifest list would say, but for the partition summaries. */
  public ManifestFile describe(long snapshotId) {
    Integer specId = Ints.tryParse(file.metadata().getOrDefault("partition-spec-id", "0"));
    if (specId == null) {
      throw damaged(new MalformedAvroException("its partition-spec-id is not a number"));
    }
    return new ManifestFile(
        location,
        lengthBytes,
        specId,
        ManifestFile.Content.DATA,
        0,
        0,
        snapshotId,
        counts,
        List.of(),
        null,
        null);
  }

  /** Decodes entries by their place, with what they inherit from {@code listed}. */
  public IntFunction<ManifestEntry> decoder(
      ManifestFile listed, Type.Struct partitionType, MetricsProjection metrics) {
    EntryDecoder decoder;
    try {
      decoder = new EntryDecoder(file.schema(), listed, partitionType, metrics);
    } catch (MalformedAvroException e) {
      throw damaged(e);
    }
    return entry -> {
      try {
        AvroInput in = new AvroInput(blocks[entry], offsets[entry]);
        return decoder.read(in, statuses[entry], inheritingRowsBefore[entry]);
      } catch (MalformedAvroException e) {
        throw damaged(e);
      }
    };
  }

  public Stream<ManifestEntry> entries(
      ManifestFile listed, Type.Struct partitionType, MetricsProjection metrics) {
    return IntStream.range(0, size()).mapToObj(decoder(listed, partitionType, metrics));
  }

  private RuntimeException damaged(MalformedAvroException cause) {
    return ManifestErrors.damaged("manifest", location, cause);
  }
}
