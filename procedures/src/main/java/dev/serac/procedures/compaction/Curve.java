package dev.serac.procedures.compaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import dev.serac.format.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A space-filling curve: rows that are near on it are near in each of several columns. */
public enum Curve {
  ZORDER {
    @Override
    byte[] position(byte[][] coordinates, int maxBytes) {
      return interleave(coordinates, maxBytes);
    }
  },

  /** Never jumps, so its files have tighter bounds. It takes eight bytes of each coordinate. */
  HILBERT {
    @Override
    byte[] position(byte[][] coordinates, int maxBytes) {
      long[] axes = Arrays.stream(coordinates).mapToLong(Longs::fromByteArray).toArray();
      transpose(axes);
      return interleave(
          Arrays.stream(axes).mapToObj(Longs::toByteArray).toArray(byte[][]::new), maxBytes);
    }
  };

  /** Bytes that sort, unsigned, in the order of the curve. */
  abstract byte[] position(byte[][] coordinates, int maxBytes);

  /**
   * A value as bytes that sort as it does, with null first. Numbers take eight bytes; text and
   * binary values are cut or padded to {@code textBytes}.
   */
  static byte[] coordinate(@Nullable Object value, boolean isText, int textBytes) {
    if (value == null) {
      return new byte[isText ? textBytes : Long.BYTES];
    }
    if (isText) {
      return Arrays.copyOf(bytesOf(value), textBytes);
    }
    if (value instanceof Boolean flag) {
      return Longs.toByteArray(flag ? -1 : 1);
    }
    if (value instanceof Integer || value instanceof Long) {
      return Longs.toByteArray(((Number) value).longValue() ^ Long.MIN_VALUE);
    }
    long bits = Double.doubleToLongBits(((Number) value).doubleValue());
    return Longs.toByteArray(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE);
  }

  private static byte[] bytesOf(Object value) {
    if (value instanceof UUID uuid) {
      return ByteBuffer.allocate(2 * Long.BYTES)
          .putLong(uuid.getMostSignificantBits())
          .putLong(uuid.getLeastSignificantBits())
          .array();
    }
    return value instanceof Bytes bytes ? bytes.array() : value.toString().getBytes(UTF_8);
  }

  /** One bit of each coordinate in turn, highest first. Shorter coordinates drop out. */
  private static byte[] interleave(byte[][] coordinates, int maxBytes) {
    int length = 0;
    int longest = 0;
    for (byte[] coordinate : coordinates) {
      length += coordinate.length;
      longest = Math.max(longest, coordinate.length);
    }
    byte[] out = new byte[Math.min(length, maxBytes)];
    int written = 0;
    for (int bit = 0; bit < longest * Byte.SIZE; bit++) {
      for (byte[] coordinate : coordinates) {
        if (bit >> 3 < coordinate.length && written >> 3 < out.length) {
          int value = (coordinate[bit >> 3] >> (7 - (bit & 7))) & 1;
          out[written >> 3] |= (byte) (value << (7 - (written & 7)));
          written++;
        }
      }
    }
    return out;
  }

  /** Skilling's method: afterwards the interleaved bits of the axes are the Hilbert index. */
  private static void transpose(long[] axes) {
    for (long bit = Long.MIN_VALUE; bit != 1; bit >>>= 1) {
      long below = bit - 1;
      for (int i = 0; i < axes.length; i++) {
        if ((axes[i] & bit) != 0) {
          axes[0] ^= below;
        } else {
          long swapped = (axes[0] ^ axes[i]) & below;
          axes[0] ^= swapped;
          axes[i] ^= swapped;
        }
      }
    }
    for (int i = 1; i < axes.length; i++) {
      axes[i] ^= axes[i - 1];
    }
    long gray = 0;
    for (long bit = Long.MIN_VALUE; bit != 1; bit >>>= 1) {
      gray ^= (axes[axes.length - 1] & bit) != 0 ? bit - 1 : 0;
    }
    for (int i = 0; i < axes.length; i++) {
      axes[i] ^= gray;
    }
  }
}
