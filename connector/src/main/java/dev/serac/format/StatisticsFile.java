package dev.serac.format;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Puffin file of statistics about one snapshot. */
public record StatisticsFile(
    long snapshotId,
    String location,
    long fileSizeBytes,
    long footerSizeBytes,
    @Nullable String keyMetadata,
    List<Blob> blobs) {

  /** The type of a blob that counts a column's distinct values. */
  public static final String DISTINCT_SKETCH = "apache-datasketches-theta-v1";

  public record Blob(
      String type,
      long snapshotId,
      long sequenceNumber,
      List<Integer> fieldIds,
      Map<String, String> properties) {}
}
