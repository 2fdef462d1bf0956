package dev.serac.parquet.select;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.parquet.NewerAnnotations;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/**
 * A parsed footer.
 *
 * @param chunkOrdinals where each leaf's chunk is in a row group's list, by the leaf's path
 */
record Footer(ParquetMetadata metadata, Map<List<String>, Integer> chunkOrdinals, long fileLength) {
  private static final int TRAILER_BYTES = 8;
  private static final int MAGIC_BYTES = 4;

  /** Enough for the footer and the page indexes of most files. */
  private static final int TAIL_BYTES = 256 << 10;

  static MetadataCache.Sized<Footer> read(FileBytes bytes) throws IOException {
    long length = bytes.length();
    if (length < MAGIC_BYTES + TRAILER_BYTES) {
      throw new IOException("it has only " + length + " bytes");
    }
    bytes.prefetch(List.of(new ByteRange(Math.max(0, length - TAIL_BYTES), length)));
    byte[] trailer = bytes.read(length - TRAILER_BYTES, TRAILER_BYTES);
    String magic = new String(trailer, TRAILER_BYTES - MAGIC_BYTES, MAGIC_BYTES, US_ASCII);
    if (magic.equals("PARE")) {
      throw new SeracException(ErrorCode.UNSUPPORTED, "it is encrypted");
    }
    if (!magic.equals("PAR1")) {
      throw new IOException("it does not end with a Parquet footer");
    }
    int footerLength = ByteBuffer.wrap(trailer).order(ByteOrder.LITTLE_ENDIAN).getInt();
    byte[] thrift = bytes.read(length - TRAILER_BYTES - footerLength, footerLength);
    // Not readParquetMetadata, which in parquet-mr 1.17 fails unless it has a reader's options.
    FileMetaData stored = Util.readFileMetaData(new ByteArrayInputStream(thrift));
    NewerAnnotations.dropUnknown(stored.schema);
    ParquetMetadata metadata = new ParquetMetadataConverter().fromParquetMetadata(stored);
    Map<List<String>, Integer> ordinals = new HashMap<>();
    List<String[]> paths = metadata.getFileMetaData().getSchema().getPaths();
    for (int i = 0; i < paths.size(); i++) {
      ordinals.put(List.of(paths.get(i)), i);
    }
    return new MetadataCache.Sized<>(
        new Footer(metadata, ordinals, length), (long) footerLength * MetadataCache.PARSED_GROWTH);
  }
}
