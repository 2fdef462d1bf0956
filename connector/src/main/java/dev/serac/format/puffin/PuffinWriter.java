package dev.serac.format.puffin;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes blobs, and then a footer, to a stream that the caller closes. */
public final class PuffinWriter {
  /** The two sizes that table metadata records of a Puffin file. */
  public record Sizes(long fileSize, long footerSize) {}

  private final OutputStream out;
  private final List<BlobMetadata> blobs = new ArrayList<>();
  private long position;

  public PuffinWriter(OutputStream out) {
    this.out = out;
  }

  public BlobMetadata add(Blob blob) throws IOException {
    return add(blob, blob.data(), null);
  }

  /** Stores the blob as one Zstandard frame. A deletion vector may not be compressed. */
  public BlobMetadata addCompressed(Blob blob) throws IOException {
    return add(blob, Zstd.compress(blob.data()), "zstd");
  }

  private BlobMetadata add(Blob blob, byte[] stored, @Nullable String codec) throws IOException {
    start();
    BlobMetadata metadata =
        new BlobMetadata(
            blob.type(),
            blob.fields(),
            blob.snapshotId(),
            blob.sequenceNumber(),
            position,
            stored.length,
            codec,
            blob.properties());
    write(stored);
    blobs.add(metadata);
    return metadata;
  }

  public Sizes finish() throws IOException {
    start();
    byte[] payload = new PuffinFooter(blobs, Map.of("created-by", "Serac")).toJson();
    int footerSize = Integer.BYTES + payload.length + PuffinFooter.TRAILER_BYTES;
    int flags = 0;
    write(
        littleEndian(footerSize)
            .putInt(PuffinFooter.MAGIC)
            .put(payload)
            .putInt(payload.length)
            .putInt(flags)
            .putInt(PuffinFooter.MAGIC)
            .array());
    return new Sizes(position, footerSize);
  }

  private void start() throws IOException {
    if (position == 0) {
      write(littleEndian(Integer.BYTES).putInt(PuffinFooter.MAGIC).array());
    }
  }

  private void write(byte[] bytes) throws IOException {
    out.write(bytes);
    position += bytes.length;
  }

  private static ByteBuffer littleEndian(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }
}
