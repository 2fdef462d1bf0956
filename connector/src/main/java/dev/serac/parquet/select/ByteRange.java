package dev.serac.parquet.select;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The bytes of a file from {@code start} up to, but without, {@code end}. */
public record ByteRange(long start, long end) {
  /** About what an object store delivers in the time that it takes to answer another request. */
  private static final long GAP_BYTES = 1 << 20;

  /** Larger requests are cut, so that they run side by side. */
  static final long REQUEST_BYTES = 8 << 20;

  public long length() {
    return end - start;
  }

  public static long totalLength(List<ByteRange> ranges) {
    return ranges.stream().mapToLong(ByteRange::length).sum();
  }

  /** Few requests of bounded size that cover the ranges, in the file's order. */
  static List<ByteRange> coalesce(List<ByteRange> ranges) {
    List<ByteRange> sorted =
        ranges.stream().sorted(Comparator.comparingLong(ByteRange::start)).toList();
    if (sorted.isEmpty()) {
      return sorted;
    }
    long start = sorted.get(0).start;
    long span = sorted.stream().mapToLong(ByteRange::end).max().orElseThrow() - start;
    long allowedGap = span <= REQUEST_BYTES ? span : GAP_BYTES;
    List<ByteRange> requests = new ArrayList<>();
    long end = start;
    for (ByteRange range : sorted) {
      if (range.start - end > allowedGap) {
        cut(start, end, requests);
        start = range.start;
      }
      end = Math.max(end, range.end);
    }
    cut(start, end, requests);
    return requests;
  }

  private static void cut(long start, long end, List<ByteRange> requests) {
    for (long from = start; from < end; from += REQUEST_BYTES) {
      requests.add(new ByteRange(from, Math.min(end, from + REQUEST_BYTES)));
    }
  }
}
