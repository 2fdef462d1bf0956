package dev.serac.parquet.select;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.LittleEndianDataOutputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;

/**
 * Rewrites a page's values as PLAIN where Spark cannot be trusted with their encoding. It lacks
 * BYTE_STREAM_SPLIT, and its delta decoders return wrong values after they have skipped rows.
 */
final class PlainValues {
  private PlainValues() {}

  static boolean isNeededFor(Encoding encoding) {
    return switch (encoding) {
      case BYTE_STREAM_SPLIT, DELTA_BINARY_PACKED, DELTA_BYTE_ARRAY, DELTA_LENGTH_BYTE_ARRAY ->
          true;
      default -> false;
    };
  }

  /** The page with its levels as they are, and its values, which begin at {@code start}, plain. */
  static byte[] rewrite(ColumnDescriptor column, Encoding encoding, byte[] page, int start, int end)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(2 * end);
    bytes.write(page, 0, start);
    if (start < end) {
      ByteBuffer values = ByteBuffer.wrap(page, start, end - start).slice();
      int count =
          encoding == Encoding.BYTE_STREAM_SPLIT
              ? (end - start) / width(column)
              : deltaCount(values);
      ValuesReader reader = encoding.getValuesReader(column, ValuesType.VALUES);
      reader.initFromPage(count, ByteBufferInputStream.wrap(values));
      LittleEndianDataOutputStream plain = new LittleEndianDataOutputStream(bytes);
      for (int i = 0; i < count; i++) {
        copy(column, reader, plain);
      }
    }
    return bytes.toByteArray();
  }

  private static void copy(
      ColumnDescriptor column, ValuesReader reader, LittleEndianDataOutputStream plain)
      throws IOException {
    switch (column.getPrimitiveType().getPrimitiveTypeName()) {
      case INT32 -> plain.writeInt(reader.readInteger());
      case INT64 -> plain.writeLong(reader.readLong());
      case FLOAT -> plain.writeFloat(reader.readFloat());
      case DOUBLE -> plain.writeDouble(reader.readDouble());
      case BINARY -> {
        Binary value = reader.readBytes();
        plain.writeInt(value.length());
        value.writeTo(plain);
      }
      default -> reader.readBytes().writeTo(plain);
    }
  }

  /** Each delta encoding begins with its block size, its miniblocks per block, and this count. */
  private static int deltaCount(ByteBuffer values) throws IOException {
    ByteBufferInputStream header = ByteBufferInputStream.wrap(values.duplicate());
    BytesUtils.readUnsignedVarInt(header);
    BytesUtils.readUnsignedVarInt(header);
    return BytesUtils.readUnsignedVarInt(header);
  }

  private static int width(ColumnDescriptor column) {
    return switch (column.getPrimitiveType().getPrimitiveTypeName()) {
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      default -> column.getPrimitiveType().getTypeLength();
    };
  }
}
