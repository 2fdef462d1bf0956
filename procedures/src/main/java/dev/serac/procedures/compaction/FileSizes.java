package dev.serac.procedures.compaction;

import java.util.Optional;

/** The size that files should have, and the range within which they are left alone. */
public record FileSizes(long minBytes, long targetBytes, long maxBytes) {
  private static final double DEFAULT_MIN_SHARE = 0.75;
  private static final double DEFAULT_MAX_SHARE = 1.8;

  /** Files may grow by this factor to take in a remainder that would make a small file. */
  private static final double STRETCH = 1.1;

  public static FileSizes around(long target, Optional<Long> min, Optional<Long> max) {
    if (min.filter(bytes -> bytes >= target).isPresent()) {
      throw CompactionErrors.sizesOutOfOrder("min-file-size-bytes", min.get(), "below", target);
    }
    if (max.filter(bytes -> bytes <= target).isPresent()) {
      throw CompactionErrors.sizesOutOfOrder("max-file-size-bytes", max.get(), "above", target);
    }
    return new FileSizes(
        min.orElse((long) (target * DEFAULT_MIN_SHARE)),
        target,
        max.orElse((long) (target * DEFAULT_MAX_SHARE)));
  }

  public boolean isOutOfRange(long bytes) {
    return bytes < minBytes || bytes > maxBytes;
  }

  /** Where a writer must start a new file: above the target, as sizes are only estimates. */
  public long writeLimitBytes() {
    return targetBytes + (maxBytes - targetBytes) / 2;
  }

  /** How many files to make of so many bytes. */
  public int fileCount(long bytes) {
    long whole = bytes / targetBytes;
    if (whole == 0) {
      return 1;
    }
    boolean spreadsRemainder =
        bytes % targetBytes <= minBytes
            && bytes / whole <= Math.min((long) (targetBytes * STRETCH), writeLimitBytes());
    return (int) Math.min(Integer.MAX_VALUE, spreadsRemainder ? whole : whole + 1);
  }
}
