package dev.serac.format.manifest;

import dev.serac.format.Bytes;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A manifest, as a manifest list describes it.
 *
 * @param counts null only in format 1
 * @param partitions a summary for each field of the spec; empty where the writer gave none
 */
public record ManifestFile(
    String location,
    long lengthBytes,
    int specId,
    Content content,
    long sequenceNumber,
    long minSequenceNumber,
    long addedSnapshotId,
    @Nullable Counts counts,
    List<FieldSummary> partitions,
    @Nullable Bytes keyMetadata,
    @Nullable Long firstRowId)
    implements Serializable {

  /** In the order of the codes that manifest lists store. */
  public enum Content {
    DATA,
    DELETES
  }

  public record Counts(
      int addedFiles,
      int existingFiles,
      int deletedFiles,
      long addedRows,
      long existingRows,
      long deletedRows)
      implements Serializable {
    static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0);

    public long liveFiles() {
      return (long) addedFiles + existingFiles;
    }

    public long liveRows() {
      return addedRows + existingRows;
    }

    Counts plus(ManifestEntry.Status status, long rows) {
      int added = status == ManifestEntry.Status.ADDED ? 1 : 0;
      int existing = status == ManifestEntry.Status.EXISTING ? 1 : 0;
      int deleted = 1 - added - existing;
      return new Counts(
          addedFiles + added,
          existingFiles + existing,
          deletedFiles + deleted,
          addedRows + added * rows,
          existingRows + existing * rows,
          deletedRows + deleted * rows);
    }
  }

  public record FieldSummary(
      boolean containsNull,
      @Nullable Boolean containsNan,
      @Nullable Bytes lowerBound,
      @Nullable Bytes upperBound)
      implements Serializable {}

  public ManifestFile {
    partitions = List.copyOf(partitions);
  }

  public boolean isData() {
    return content == Content.DATA;
  }

  /** The counts of a manifest that was just written or that a {@code ManifestStore} returned. */
  public Counts knownCounts() {
    if (counts == null) {
      throw new IllegalStateException("The entries of " + location + " have not been counted");
    }
    return counts;
  }

  public ManifestFile withCounts(Counts counted) {
    return new ManifestFile(
        location,
        lengthBytes,
        specId,
        content,
        sequenceNumber,
        minSequenceNumber,
        addedSnapshotId,
        counted,
        partitions,
        keyMetadata,
        firstRowId);
  }

  public boolean mayHaveLiveFiles() {
    return counts == null || counts.liveFiles() > 0;
  }
}
