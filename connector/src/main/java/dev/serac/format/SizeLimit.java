package dev.serac.format;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/**
 * The most bytes of a file that are held in memory at once. A small heap lowers each limit, so that
 * a file past it is refused before the heap runs out.
 */
public enum SizeLimit {
  WHOLE_FILE(1024, 4),
  METADATA_JSON(256, 8),
  AVRO_BLOCK(128, 8),
  MANIFEST(1024, 4),
  PUFFIN_FOOTER(64, 16),
  PUFFIN_BLOB(256, 8);

  private final int statedMegabytes;
  private final int partsOfHeap;
  private final int bytes;

  SizeLimit(int statedMegabytes, int partsOfHeap) {
    this.statedMegabytes = statedMegabytes;
    this.partsOfHeap = partsOfHeap;
    long share = Runtime.getRuntime().maxMemory() / partsOfHeap;
    this.bytes = (int) Math.min((long) statedMegabytes << 20, share);
  }

  public int bytes() {
    return bytes;
  }

  /** The rest of the stream, or empty if that is past the limit. */
  public Optional<byte[]> readAll(InputStream in) throws IOException {
    byte[] content = in.readNBytes(bytes);
    return in.read() < 0 ? Optional.of(content) : Optional.empty();
  }

  /** For a message, after "the limit of". */
  @Override
  public String toString() {
    int megabytes = bytes >> 20;
    return megabytes == statedMegabytes
        ? megabytes + " MB"
        : "%d MB (1/%d of the heap: with more memory for Spark, up to %d MB)"
            .formatted(megabytes, partsOfHeap, statedMegabytes);
  }
}
