package dev.serac.format.puffin;

import dev.serac.format.DataFile;
import dev.serac.format.ReservedFields;
import dev.serac.format.SizeLimit;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/** The blob {@code deletion-vector-v1}: a length, a magic number, a bitmap and a checksum. */
public final class DeletionVectors {
  private static final int MAGIC = 0xD1D33964;
  private static final int FRAME_BYTES = 3 * Integer.BYTES;

  /** A vector is written before its snapshot has an id or a sequence number. */
  private static final long INHERITED = -1;

  private DeletionVectors() {}

  public static Blob blob(String referencedDataFile, PositionSet positions) {
    byte[] bitmap = positions.toPortableBytes();
    ByteBuffer out = ByteBuffer.allocate(FRAME_BYTES + bitmap.length);
    out.putInt(Integer.BYTES + bitmap.length).putInt(MAGIC).put(bitmap);
    out.putInt(checksum(out.array()));
    return new Blob(
        "deletion-vector-v1",
        List.of(ReservedFields.POSITION.id()),
        INHERITED,
        INHERITED,
        Map.of(
            "referenced-data-file",
            referencedDataFile,
            "cardinality",
            Long.toString(positions.cardinality())),
        out.array());
  }

  /** How many bytes to fetch from the vector's content offset. */
  public static int checkedLength(DataFile vector) {
    Long offset = vector.contentOffset();
    Long size = vector.contentSizeBytes();
    if (offset == null || size == null || offset < 0 || size < FRAME_BYTES) {
      throw PuffinErrors.damaged(
          vector.location(), "its manifest entry does not say where the deletion vector is", null);
    }
    if (size > SizeLimit.PUFFIN_BLOB.bytes()) {
      throw PuffinErrors.tooLarge(vector.location(), "a deletion vector", SizeLimit.PUFFIN_BLOB);
    }
    return size.intValue();
  }

  /** Decodes the bytes that a manifest entry points at, and checks them against it. */
  public static PositionSet read(byte[] blob, DataFile vector) {
    String path = vector.location();
    ByteBuffer in = ByteBuffer.wrap(blob);
    if (blob.length < FRAME_BYTES
        || in.getInt() != blob.length - 2 * Integer.BYTES
        || in.getInt() != MAGIC) {
      throw PuffinErrors.damaged(
          path, "there is no deletion vector at offset " + vector.contentOffset(), null);
    }
    if (in.getInt(blob.length - Integer.BYTES) != checksum(blob)) {
      throw PuffinErrors.damaged(path, "the checksum of a deletion vector does not match", null);
    }
    PositionSet positions;
    try {
      positions = PositionSet.fromPortableBytes(in.limit(blob.length - Integer.BYTES));
    } catch (IOException | RuntimeException e) {
      throw PuffinErrors.damaged(path, "a deletion vector is not a valid bitmap", e);
    }
    if (positions.cardinality() != vector.recordCount()) {
      throw PuffinErrors.damaged(
          path,
          "a deletion vector has "
              + positions.cardinality()
              + " positions, but its manifest says "
              + vector.recordCount(),
          null);
    }
    return positions;
  }

  private static int checksum(byte[] blob) {
    CRC32 crc = new CRC32();
    crc.update(blob, Integer.BYTES, blob.length - 2 * Integer.BYTES);
    return (int) crc.getValue();
  }
}
