package dev.serac.parquet.select;

import java.io.IOException;
import org.apache.parquet.bytes.BytesUtils;

/** Checks a page's levels by the headers of their runs, without decoding them. */
final class Levels {
  private static final int MAX_HEADER_BITS = 35;

  private Levels() {}

  /** Spark's decoder would wait for ever for levels that the page claims and does not have. */
  static void requireCount(byte[] page, int from, int to, int maxLevel, int claimed)
      throws IOException {
    if (maxLevel == 0) {
      return;
    }
    int width = BytesUtils.getWidthFromMaxInt(maxLevel);
    long count = 0;
    long at = from;
    while (count < claimed && at < to) {
      long header = 0;
      byte last = -1;
      for (int shift = 0; last < 0 && at < to && shift < MAX_HEADER_BITS; shift += 7) {
        last = page[(int) at++];
        header |= (last & 0x7fL) << shift;
      }
      long length = header >>> 1;
      boolean packed = (header & 1) == 1;
      at += packed ? length * width : BytesUtils.paddedByteCountFromBits(width);
      if (at > to) {
        break;
      }
      count += packed ? length * Byte.SIZE : length;
    }
    if (count < claimed) {
      throw new IOException("one of its pages does not have the " + claimed + " values it claims");
    }
  }
}
