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
      implements Serializable {}

  public record FieldSummary(
      boolean containsNull,
      @Nullable Boolean containsNan,
      @Nullable Bytes lowerBound,
      @Nullable Bytes upperBound)
      implements Serializable {}

  public ManifestFile {
    partitions = List.copyOf(partitions);
  }
}
