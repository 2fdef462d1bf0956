package dev.serac.format.puffin;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.serac.format.SizeLimit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jpountz.lz4.LZ4FrameInputStream;

/** Reads the footer of a Puffin file when it is made, and its blobs on demand. */
public final class PuffinReader {
  /** Fetches exactly the given range of the file. */
  public interface Source {
    byte[] read(long offset, int length);
  }

  private final String path;
  private final long fileSize;
  private final Source source;
  private final PuffinFooter footer;

  public PuffinReader(String path, long fileSize, Source source) {
    this.path = path;
    this.fileSize = fileSize;
    this.source = source;
    this.footer = readFooter();
  }

  public List<BlobMetadata> blobs() {
    return footer.blobs();
  }

  public Map<String, String> properties() {
    return footer.properties();
  }

  /** The blob's data, decompressed. */
  public byte[] read(BlobMetadata blob) {
    if (blob.offset() < 0 || blob.length() < 0 || blob.length() > fileSize - blob.offset()) {
      throw PuffinErrors.damaged(path, "a blob lies outside the file", null);
    }
    if (blob.length() > SizeLimit.PUFFIN_BLOB.bytes()) {
      throw PuffinErrors.tooLarge(path, "a blob", SizeLimit.PUFFIN_BLOB);
    }
    byte[] stored = source.read(blob.offset(), (int) blob.length());
    String codec = blob.compressionCodec();
    return codec == null ? stored : decompress(stored, codec, "a blob", SizeLimit.PUFFIN_BLOB);
  }

  private PuffinFooter readFooter() {
    long trailerOffset = fileSize - PuffinFooter.TRAILER_BYTES;
    long room = trailerOffset - 2 * Integer.BYTES;
    if (room < 0) {
      throw PuffinErrors.damaged(path, "it has only " + fileSize + " bytes", null);
    }
    ByteBuffer trailer = littleEndian(source.read(trailerOffset, PuffinFooter.TRAILER_BYTES));
    int payloadSize = trailer.getInt();
    boolean compressed = (trailer.getInt() & 1) != 0;
    if (trailer.getInt() != PuffinFooter.MAGIC || payloadSize < 0 || payloadSize > room) {
      throw PuffinErrors.damaged(path, "it does not end with a footer", null);
    }
    if (payloadSize > SizeLimit.PUFFIN_FOOTER.bytes()) {
      throw PuffinErrors.tooLarge(path, "a footer", SizeLimit.PUFFIN_FOOTER);
    }
    int size = Integer.BYTES + payloadSize;
    byte[] bytes = source.read(trailerOffset - size, size);
    if (littleEndian(bytes).getInt() != PuffinFooter.MAGIC) {
      throw PuffinErrors.damaged(path, "its footer does not start where it should", null);
    }
    byte[] payload = Arrays.copyOfRange(bytes, Integer.BYTES, size);
    byte[] json =
        compressed ? decompress(payload, "lz4", "a footer", SizeLimit.PUFFIN_FOOTER) : payload;
    try {
      return PuffinFooter.fromJson(json);
    } catch (IOException | IllegalArgumentException e) {
      throw PuffinErrors.damaged(path, "its footer is not valid", e);
    }
  }

  private byte[] decompress(byte[] stored, String codec, String what, SizeLimit limit) {
    InputStream compressed = new ByteArrayInputStream(stored);
    try (InputStream in =
        switch (codec) {
          case "lz4" -> new LZ4FrameInputStream(compressed);
          case "zstd" -> new ZstdInputStreamNoFinalizer(compressed);
          default -> throw PuffinErrors.unknownCodec(path, codec);
        }) {
      return limit.readAll(in).orElseThrow(() -> PuffinErrors.tooLarge(path, what, limit));
    } catch (IOException e) {
      throw PuffinErrors.damaged(path, what + " cannot be decompressed", e);
    }
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
