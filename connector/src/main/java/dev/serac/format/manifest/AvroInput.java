package dev.serac.format.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.Arrays;

/**
 * A cursor over Avro's binary encoding. Unlike Avro's own decoder it can tell and change its
 * position, and it checks a length against the bytes that are left before it allocates.
 */
final class AvroInput {
  private final byte[] bytes;
  private int position;

  AvroInput(byte[] bytes, int position) {
    this.bytes = bytes;
    this.position = position;
  }

  int position() {
    return position;
  }

  int remaining() {
    return bytes.length - position;
  }

  boolean readBoolean() {
    return bytes[skip(1)] != 0;
  }

  long readLong() {
    long zigzag = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = bytes[skip(1)];
      zigzag |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
    throw new MalformedAvroException("a number is too long");
  }

  float readFloat() {
    return Float.intBitsToFloat((int) readLittleEndian(Float.BYTES));
  }

  double readDouble() {
    return Double.longBitsToDouble(readLittleEndian(Double.BYTES));
  }

  String readString() {
    int length = readLength();
    return new String(bytes, skip(length), length, UTF_8);
  }

  byte[] readBytes() {
    return readFixed(readLength());
  }

  byte[] readFixed(int length) {
    int start = skip(length);
    return Arrays.copyOfRange(bytes, start, start + length);
  }

  int readLength() {
    return checked(readLong());
  }

  /** The number of items in the next block of an array or a map; 0 ends it. */
  int readItemCount() {
    long count = readLong();
    if (count < 0) {
      readLength();
    }
    return checked(Math.abs(count));
  }

  /** Returns the position of the first byte that was skipped. */
  int skip(int length) {
    int start = position;
    position += checked(length);
    return start;
  }

  /** A hash of the bytes from {@code start} to the cursor. */
  long hashFrom(int start) {
    return Hashing.murmur3_128().hashBytes(bytes, start, position - start).asLong();
  }

  void expectEnd() {
    if (remaining() > 0) {
      throw new MalformedAvroException("a block has more bytes than its records need");
    }
  }

  private int checked(long length) {
    if (length < 0 || length > bytes.length - position) {
      throw new MalformedAvroException("it ends too early");
    }
    return (int) length;
  }

  private long readLittleEndian(int length) {
    int start = skip(length);
    long bits = 0;
    for (int i = length - 1; i >= 0; i--) {
      bits = (bits << 8) | (bytes[start + i] & 0xFF);
    }
    return bits;
  }
}
