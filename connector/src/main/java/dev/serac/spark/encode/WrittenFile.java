package dev.serac.spark.encode;

import dev.serac.format.DataFile;
import dev.serac.format.FileFormat;
import dev.serac.format.Metrics;
import java.util.List;

/** What a writer knows about a file that it has finished. */
public record WrittenFile(
    String location,
    FileFormat format,
    long recordCount,
    long fileSizeBytes,
    Metrics metrics,
    List<Long> splitOffsets) {

  /** The start of its manifest entry. */
  public DataFile.Builder as(DataFile.Content content) {
    return DataFile.builder(content, location, format)
        .recordCount(recordCount)
        .fileSizeBytes(fileSizeBytes)
        .metrics(metrics)
        .splitOffsets(splitOffsets);
  }
}
