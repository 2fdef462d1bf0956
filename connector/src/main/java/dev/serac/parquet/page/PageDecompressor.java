package dev.serac.parquet.page;

import com.github.luben.zstd.ZstdDecompressCtx;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/**
 * Decompresses pages for one thread. The two usual codecs go from array to array in one call;
 * parquet-mr would wrap each page in streams, and make a new zstd context for it.
 */
public final class PageDecompressor implements AutoCloseable {
  private @Nullable ZstdDecompressCtx zstd;
  private @Nullable CodecFactory otherCodecs;

  /** Fills exactly the remainder of {@code target}, or fails. Neither buffer moves. */
  public void decompress(CompressionCodecName codec, ByteBuffer source, ByteBuffer target)
      throws IOException {
    byte[] stored = source.array();
    int from = source.arrayOffset() + source.position();
    int size = source.remaining();
    byte[] into = target.array();
    int at = target.arrayOffset() + target.position();
    int length = target.remaining();
    if (length == 0) {
      return;
    }
    int produced =
        switch (codec) {
          case UNCOMPRESSED -> {
            System.arraycopy(stored, from, into, at, Math.min(size, length));
            yield size;
          }
          case ZSTD -> zstd().decompressByteArray(into, at, length, stored, from, size);
          // Snappy writes as much as its header says, whatever the size of the array.
          case SNAPPY ->
              Snappy.uncompressedLength(stored, from, size) == length
                  ? Snappy.uncompress(stored, from, size, into, at)
                  : -1;
          default -> {
            InputStream page =
                otherCodecs()
                    .getDecompressor(codec)
                    .decompress(BytesInput.from(stored, from, size), length)
                    .toInputStream();
            yield page.readNBytes(into, at, length);
          }
        };
    if (produced != length) {
      throw new IOException("one of its pages does not have the " + length + " bytes it claims");
    }
  }

  private ZstdDecompressCtx zstd() {
    if (zstd == null) {
      zstd = new ZstdDecompressCtx();
    }
    return zstd;
  }

  private CodecFactory otherCodecs() {
    if (otherCodecs == null) {
      otherCodecs = new CodecFactory(new Configuration(false), 0);
    }
    return otherCodecs;
  }

  @Override
  public void close() {
    if (zstd != null) {
      zstd.close();
      zstd = null;
    }
    if (otherCodecs != null) {
      otherCodecs.release();
      otherCodecs = null;
    }
  }
}
