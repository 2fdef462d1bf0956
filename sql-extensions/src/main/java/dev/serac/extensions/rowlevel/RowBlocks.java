package dev.serac.extensions.rowlevel;

import com.google.common.collect.AbstractIterator;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.LongConsumer;
import java.util.zip.CRC32C;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** Rows packed into arrays, which Spark can cache and spill without an object for each row. */
final class RowBlocks {
  private static final int BLOCK_BYTES = 256 * 1024;

  /** A row's length takes a whole word, so that rows stay aligned. */
  private static final int HEADER_BYTES = Long.BYTES;

  private RowBlocks() {}

  static Iterator<byte[]> pack(Iterator<InternalRow> rows, StructType type) {
    UnsafeProjection toUnsafe = UnsafeProjection.create(type);
    return new AbstractIterator<>() {
      private byte[] buffer = new byte[0];

      @Override
      protected byte @Nullable [] computeNext() {
        int length = 0;
        while (length < BLOCK_BYTES && rows.hasNext()) {
          InternalRow next = rows.next();
          UnsafeRow row = next instanceof UnsafeRow unsafe ? unsafe : toUnsafe.apply(next);
          int end = length + HEADER_BYTES + row.getSizeInBytes();
          if (end > buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.max(end, 2 * buffer.length));
          }
          Platform.putInt(buffer, Platform.BYTE_ARRAY_OFFSET + length, row.getSizeInBytes());
          row.writeToMemory(buffer, Platform.BYTE_ARRAY_OFFSET + length + HEADER_BYTES);
          length = end;
        }
        return length == 0 ? endOfData() : Arrays.copyOf(buffer, length);
      }
    };
  }

  /** The same blocks. After the last one, {@code atEnd} gets the checksum of them all. */
  static Iterator<byte[]> summing(Iterator<byte[]> blocks, LongConsumer atEnd) {
    CRC32C checksum = new CRC32C();
    return new AbstractIterator<>() {
      @Override
      protected byte @Nullable [] computeNext() {
        if (!blocks.hasNext()) {
          atEnd.accept(checksum.getValue());
          return endOfData();
        }
        byte[] block = blocks.next();
        checksum.update(block);
        return block;
      }
    };
  }

  /** Each row is valid until the next is asked for. */
  static Iterator<InternalRow> unpack(Iterator<byte[]> blocks, int columns) {
    UnsafeRow row = new UnsafeRow(columns);
    return new Iterator<>() {
      private byte[] block = new byte[0];
      private int offset;

      @Override
      public boolean hasNext() {
        return offset < block.length || blocks.hasNext();
      }

      @Override
      public InternalRow next() {
        if (offset == block.length) {
          block = blocks.next();
          offset = 0;
        }
        int size = Platform.getInt(block, Platform.BYTE_ARRAY_OFFSET + offset);
        row.pointTo(block, Platform.BYTE_ARRAY_OFFSET + offset + HEADER_BYTES, size);
        offset += HEADER_BYTES + size;
        return row;
      }
    };
  }
}
