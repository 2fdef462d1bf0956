package dev.serac.parquet.encode;

import dev.serac.format.Metrics;
import java.util.List;

/**
 * A finished Parquet file.
 *
 * @param copiedBytes the length of the pages that were taken unchanged from other files
 */
public record EncodedFile(
    String location,
    long rows,
    long length,
    Metrics metrics,
    List<Long> rowGroupOffsets,
    long copiedBytes) {}
