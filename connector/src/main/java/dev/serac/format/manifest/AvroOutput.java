package dev.serac.format.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.serac.format.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.io.BinaryData;
import org.jspecify.annotations.Nullable;

/**
 * A growing buffer of values in Avro's binary encoding. Every union has null as its first branch.
 */
final class AvroOutput {
  private static final int MAX_NUMBER_BYTES = 10;

  private byte[] bytes = new byte[1024];
  private int size;

  int size() {
    return size;
  }

  byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  void clear() {
    size = 0;
  }

  void writeBoolean(boolean value) {
    reserve(1);
    size += BinaryData.encodeBoolean(value, bytes, size);
  }

  void writeLong(long value) {
    reserve(MAX_NUMBER_BYTES);
    size += BinaryData.encodeLong(value, bytes, size);
  }

  void writeFloat(float value) {
    reserve(Float.BYTES);
    size += BinaryData.encodeFloat(value, bytes, size);
  }

  void writeDouble(double value) {
    reserve(Double.BYTES);
    size += BinaryData.encodeDouble(value, bytes, size);
  }

  void writeString(String value) {
    writeBytes(value.getBytes(UTF_8));
  }

  void writeBytes(byte[] value) {
    writeLong(value.length);
    writeFixed(value);
  }

  void writeFixed(byte[] value) {
    reserve(value.length);
    System.arraycopy(value, 0, bytes, size, value.length);
    size += value.length;
  }

  <T> void writeOptional(@Nullable T value, Consumer<T> write) {
    writeLong(value == null ? 0 : 1);
    if (value != null) {
      write.accept(value);
    }
  }

  void writeOptionalLong(@Nullable Number value) {
    writeOptional(value, number -> writeLong(number.longValue()));
  }

  void writeOptionalBytes(@Nullable Bytes value) {
    writeOptional(value, present -> writeBytes(present.array()));
  }

  /** An array or a map, as one block. */
  <T> void writeItems(List<T> items, Consumer<T> write) {
    if (!items.isEmpty()) {
      writeLong(items.size());
      items.forEach(write);
    }
    writeLong(0);
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), 2 * bytes.length));
    }
  }
}
