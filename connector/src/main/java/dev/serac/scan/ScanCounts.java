package dev.serac.scan;

import java.io.Serializable;

/**
 * What a scan reads, of what its snapshot has. All of it is known without further reading.
 *
 * @param seenPartitions those of the manifests that were opened
 * @param manifests those of data files that were opened
 */
public record ScanCounts(
    long dataFiles,
    long totalDataFiles,
    long deleteFiles,
    long totalDeleteFiles,
    int manifests,
    int totalManifests,
    long partitions,
    long seenPartitions)
    implements Serializable {
  public static final ScanCounts NONE = new ScanCounts(0, 0, 0, 0, 0, 0, 0, 0);

  public boolean sawAllPartitions() {
    return manifests == totalManifests;
  }

  /** Such as {@code 1 of 3}, or {@code 1 of 3+} when skipped manifests may have more. */
  public String describePartitions() {
    return partitions + " of " + seenPartitions + (sawAllPartitions() ? "" : "+");
  }

  public String describeDataFiles() {
    return dataFiles + " of " + totalDataFiles;
  }
}
