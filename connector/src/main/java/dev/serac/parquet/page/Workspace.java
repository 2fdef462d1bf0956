package dev.serac.parquet.page;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.google.common.base.Suppliers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.hadoop.CodecFactory;
import org.xerial.snappy.Snappy;

/**
 * Codec contexts and scratch arrays, borrowed for one page. There are only as many as threads that
 * were at work at once, however many files are open.
 */
final class Workspace implements AutoCloseable {
  private static final int MAX_KEPT_BYTES = 4 << 20;
  private static final int NEAR_MIN_MATCH = 4;
  private static final int NEAR_HASH_LOG = 6;
  private static final int AS_THE_LEVEL_SAYS = 0;
  private static final Deque<Workspace> IDLE = new ConcurrentLinkedDeque<>();

  private final Supplier<ZstdCompressCtx> zstdCompressor = Suppliers.memoize(ZstdCompressCtx::new);
  private final PageDecompressor decompressor = new PageDecompressor();
  private final Supplier<CodecFactory> otherCodecs =
      Suppliers.memoize(() -> new CodecFactory(new Configuration(false), 0));
  private byte[] body = {};
  private byte[] compressed = {};

  private Workspace() {}

  static Workspace borrow() {
    Workspace idle = IDLE.pollFirst();
    return idle == null ? new Workspace() : idle;
  }

  /** An array of at least this length, with any content. */
  byte[] body(long length) {
    body = atLeast(body, length);
    return body;
  }

  /** The result is valid until the workspace is used again. */
  ByteBuffer compress(Compression compression, byte[] source, int offset, int length)
      throws IOException {
    return switch (compression.codec()) {
      case UNCOMPRESSED -> ByteBuffer.wrap(source, offset, length);
      case ZSTD -> {
        compressed = atLeast(compressed, Zstd.compressBound(length));
        boolean near = compression.tuning() == Compression.Tuning.NEAR_MATCHES;
        ZstdCompressCtx context =
            zstdCompressor
                .get()
                .setLevel(compression.level())
                .setMinMatch(near ? NEAR_MIN_MATCH : AS_THE_LEVEL_SAYS)
                .setHashLog(near ? NEAR_HASH_LOG : AS_THE_LEVEL_SAYS);
        int size =
            context.compressByteArray(compressed, 0, compressed.length, source, offset, length);
        yield ByteBuffer.wrap(compressed, 0, size);
      }
      case SNAPPY -> {
        compressed = atLeast(compressed, Snappy.maxCompressedLength(length));
        yield ByteBuffer.wrap(
            compressed, 0, Snappy.compress(source, offset, length, compressed, 0));
      }
      case GZIP -> {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new LevelledGzip(bytes, compression.level())) {
          gzip.write(source, offset, length);
        }
        yield ByteBuffer.wrap(bytes.toByteArray());
      }
      default -> {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        BytesInput input = BytesInput.from(source, offset, length);
        otherCodecs.get().getCompressor(compression.codec()).compress(input).writeAllTo(bytes);
        yield ByteBuffer.wrap(bytes.toByteArray());
      }
    };
  }

  PageDecompressor decompressor() {
    return decompressor;
  }

  @Override
  public void close() {
    if (body.length > MAX_KEPT_BYTES) {
      body = new byte[0];
      compressed = new byte[0];
    }
    IDLE.addFirst(this);
  }

  private static byte[] atLeast(byte[] array, long length) {
    return array.length >= length ? array : new byte[Math.toIntExact(length + length / 8)];
  }

  private static final class LevelledGzip extends GZIPOutputStream {
    LevelledGzip(OutputStream target, int level) throws IOException {
      super(target, 8192);
      def.setLevel(level);
    }
  }
}
