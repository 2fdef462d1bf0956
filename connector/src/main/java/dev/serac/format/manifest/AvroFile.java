package dev.serac.format.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.google.common.primitives.Ints;
import dev.serac.format.SizeLimit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.avro.file.DataFileConstants;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.XZInputStream;
import org.xerial.snappy.Snappy;

/**
 * An Avro container, decompressed. Avro's own reader takes a cut block for the end of the file,
 * parses the schema anew each time, and sets no limit on what a block may expand to.
 */
record AvroFile(AvroField schema, Map<String, String> metadata, List<Block> blocks) {
  record Block(int recordCount, byte[] bytes) {}

  static AvroFile read(String path, byte[] file) {
    AvroInput in = new AvroInput(file, 0);
    if (!Arrays.equals(in.readFixed(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
      throw new MalformedAvroException("it is not an Avro file");
    }
    Map<String, String> metadata = readMetadata(in);
    String schema = metadata.get(DataFileConstants.SCHEMA);
    if (schema == null) {
      throw new MalformedAvroException("it has no Avro schema");
    }
    String codec = metadata.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC);
    byte[] sync = in.readFixed(DataFileConstants.SYNC_SIZE);
    List<Block> blocks = new ArrayList<>();
    long decodedBytes = 0;
    while (in.remaining() > 0) {
      long count = in.readLong();
      byte[] stored = in.readBytes();
      if (!Arrays.equals(in.readFixed(sync.length), sync)) {
        throw new MalformedAvroException("a block does not end with the file's sync marker");
      }
      byte[] bytes = decompress(path, codec, stored);
      decodedBytes += bytes.length;
      if (decodedBytes > SizeLimit.MANIFEST.bytes()) {
        throw ManifestErrors.tooLargeDecoded(path);
      }
      if (count < 0 || count > bytes.length) {
        throw new MalformedAvroException("a block has an impossible number of records");
      }
      if (count > 0) {
        blocks.add(new Block((int) count, bytes));
      }
    }
    return new AvroFile(AvroField.parse(schema), metadata, blocks);
  }

  /**
   * Whether the file ends where a longer one would have had a sync marker: after the header, or
   * after a block that had just filled up. Only there does a cut leave a valid file.
   */
  boolean endsAtBlockBoundary() {
    if (blocks.isEmpty()) {
      return true;
    }
    Block last = blocks.get(blocks.size() - 1);
    int overshoot = last.bytes().length - DataFileConstants.DEFAULT_SYNC_INTERVAL;
    return overshoot >= 0
        && overshoot <= 2L * last.bytes().length / Math.max(1, last.recordCount());
  }

  private static Map<String, String> readMetadata(AvroInput in) {
    Map<String, String> metadata = new HashMap<>();
    for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
      for (int i = 0; i < count; i++) {
        String key = in.readString();
        int length = in.readLength();
        // The table's schema can be most of the file, and the table's metadata has it too.
        if (key.equals("schema") || key.equals("iceberg.schema")) {
          in.skip(length);
        } else {
          metadata.put(key, new String(in.readFixed(length), UTF_8));
        }
      }
    }
    return metadata;
  }

  private static byte[] decompress(String path, String codec, byte[] stored) {
    InputStream in = new ByteArrayInputStream(stored);
    try {
      return switch (codec) {
        case DataFileConstants.NULL_CODEC -> stored;
        case DataFileConstants.DEFLATE_CODEC -> inflate(path, in);
        case DataFileConstants.SNAPPY_CODEC -> unsnap(path, stored);
        case DataFileConstants.ZSTANDARD_CODEC -> drain(path, new ZstdInputStreamNoFinalizer(in));
        case DataFileConstants.BZIP2_CODEC -> drain(path, new BZip2CompressorInputStream(in));
        case DataFileConstants.XZ_CODEC -> drain(path, unxz(in));
        default -> throw ManifestErrors.unknownCodec(path, codec);
      };
    } catch (IOException e) {
      throw new MalformedAvroException("a block cannot be decompressed", e);
    }
  }

  private static byte[] inflate(String path, InputStream in) throws IOException {
    Inflater inflater = new Inflater(/* nowrap= */ true);
    try {
      return drain(path, new InflaterInputStream(in, inflater, 8192));
    } finally {
      inflater.end();
    }
  }

  /** The stream's header says how large a dictionary to allocate. */
  private static InputStream unxz(InputStream in) throws IOException {
    return new XZInputStream(in, SizeLimit.MANIFEST.bytes() >> 10);
  }

  private static byte[] unsnap(String path, byte[] stored) throws IOException {
    int length = stored.length - Integer.BYTES;
    if (length <= 0) {
      throw new IOException("The block has no room for a checksum");
    }
    int size = Snappy.uncompressedLength(stored, 0, length);
    if (size < 0 || size > SizeLimit.AVRO_BLOCK.bytes()) {
      throw ManifestErrors.blockTooLarge(path);
    }
    byte[] bytes = new byte[size];
    Snappy.uncompress(stored, 0, length, bytes, 0);
    CRC32 crc = new CRC32();
    crc.update(bytes);
    int recorded = Ints.fromByteArray(Arrays.copyOfRange(stored, length, stored.length));
    if ((int) crc.getValue() != recorded) {
      throw new IOException("The block's checksum does not match");
    }
    return bytes;
  }

  private static byte[] drain(String path, InputStream decompressing) throws IOException {
    try (InputStream in = decompressing) {
      return SizeLimit.AVRO_BLOCK.readAll(in).orElseThrow(() -> ManifestErrors.blockTooLarge(path));
    }
  }
}
