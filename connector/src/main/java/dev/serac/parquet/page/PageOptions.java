package dev.serac.parquet.page;

import java.io.Serializable;

/** The form and the limits of the data pages to write. */
public record PageOptions(Compression compression, boolean version2, int maxRows, int maxBytes)
    implements Serializable {

  /** How many pages these rows need. Bytes may overshoot, as they are checked now and then. */
  public int pagesFor(int rows, long rawBytes) {
    long byBytes = (rawBytes + maxBytes / 2) / maxBytes;
    return (int) Math.min(rows, Math.max((rows - 1) / maxRows + 1, byBytes));
  }

  /** Whether these rows fill at least one part in {@code parts} of a page. */
  public boolean fills(int parts, int rows, long rawBytes) {
    return (long) rows * parts >= maxRows || rawBytes * parts >= maxBytes;
  }
}
