package dev.serac.parquet.page;

import dev.serac.parquet.column.Words;
import java.util.Arrays;
import java.util.Objects;

/**
 * Parquet's mix of run-length encoding and bit-packing, for levels and dictionary ids. Whole pages
 * go through it at once, where parquet-mr's takes a value at a time. Arrays end in {@link
 * Words#SLACK}.
 */
final class Hybrid {
  private static final int GROUP = 8;

  /** Keeps a packed run's header to one byte, and the buffers of readers small. */
  private static final int MAX_PACKED = 63 * GROUP;

  private Hybrid() {}

  static int bitsFor(int maxValue) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(maxValue);
  }

  static long maxBytes(int count, int bits) {
    return (count / GROUP + 2L) * (bits + 1) + 2 * Words.SLACK;
  }

  /** Returns the offset after the last byte written. */
  static int write(long[] values, int count, int bits, byte[] target, int offset) {
    int at = offset;
    int packFrom = 0;
    int next = 0;
    while (next + GROUP <= count) {
      if (!startsRun(values, next)) {
        next += GROUP;
        continue;
      }
      int end = next + GROUP;
      while (end < count && values[end] == values[next]) {
        end++;
      }
      // A short run of narrow values is smaller packed, and quicker to read.
      if ((end - next) * (long) bits < 32) {
        next += GROUP;
        continue;
      }
      at = pack(values, packFrom, next, bits, target, at);
      at = writeRun(values[next], end - next, bits, target, at);
      packFrom = end;
      next = end;
    }
    return pack(values, packFrom, count, bits, target, at);
  }

  static int writeRun(long value, int count, int bits, byte[] target, int offset) {
    int at = offset;
    int header = count << 1;
    for (; (header & ~0x7F) != 0; header >>>= 7) {
      target[at++] = (byte) (header | 0x80);
    }
    target[at++] = (byte) header;
    Words.putLong(target, at, value);
    return at + (bits + 7) / 8;
  }

  private static boolean startsRun(long[] values, int from) {
    long first = values[from];
    long difference = 0;
    for (int i = 1; i < GROUP; i++) {
      difference |= first ^ values[from + i];
    }
    return difference == 0;
  }

  private static int pack(long[] values, int from, int to, int bits, byte[] target, int offset) {
    int at = offset;
    for (int start = from; start < to; start += MAX_PACKED) {
      int count = Math.min(MAX_PACKED, to - start);
      target[at++] = (byte) ((((count + GROUP - 1) / GROUP) << 1) | 1);
      int end = start + count / GROUP * GROUP;
      at = packGroups(values, start, end, bits, target, at);
      if (end < start + count) {
        long[] padded = new long[GROUP];
        System.arraycopy(values, end, padded, 0, start + count - end);
        at = packGroups(padded, 0, GROUP, bits, target, at);
      }
    }
    return at;
  }

  private static int packGroups(
      long[] values, int from, int to, int bits, byte[] target, int offset) {
    int at = offset;
    if (bits <= Byte.SIZE) {
      for (int i = from; i < to; i += GROUP, at += bits) {
        Words.putLong(
            target, at, four(values, i, bits) | (four(values, i + 4, bits) << (4 * bits)));
      }
    } else if (bits < Short.SIZE) {
      for (int i = from; i < to; i += GROUP, at += bits) {
        long high = four(values, i + 4, bits);
        Words.putLong(target, at, four(values, i, bits) | (high << (4 * bits)));
        Words.putLong(target, at + Long.BYTES, high >>> (Long.SIZE - 4 * bits));
      }
    } else {
      long word = 0;
      int filled = 0;
      for (int i = from; i < to; i++) {
        word |= values[i] << filled;
        filled += bits;
        Words.putLong(target, at, word);
        at += filled >>> 3;
        word >>>= filled & ~7;
        filled &= 7;
      }
    }
    return at;
  }

  private static long four(long[] values, int from, int bits) {
    return values[from]
        | (values[from + 1] << bits)
        | (values[from + 2] << (2 * bits))
        | (values[from + 3] << (3 * bits));
  }

  /** Whether the encoding begins with {@code count} times this value. */
  static boolean isRunOf(int value, int count, int bits, byte[] source, int offset) {
    byte[] run = new byte[2 * Long.BYTES];
    int length = writeRun(value, count, bits, run, 0);
    return Arrays.equals(run, 0, length, source, offset, offset + length);
  }

  /** Reads {@code count} values, which must end by {@code limit}. */
  static long[] read(byte[] source, int offset, int limit, int count, int bits) {
    Objects.checkIndex(bits, Integer.SIZE + 1);
    long[] values = new long[count];
    long mask = (1L << bits) - 1;
    int at = offset;
    for (int done = 0; done < count; ) {
      int header = 0;
      int shift = 0;
      do {
        header |= (source[Objects.checkIndex(at, limit)] & 0x7F) << shift;
        shift += 7;
      } while (source[at++] < 0);
      int length;
      if ((header & 1) == 0) {
        length = Math.min(header >>> 1, count - done);
        Arrays.fill(values, done, done + length, Words.longAt(source, at) & mask);
        at += (bits + 7) / 8;
      } else {
        length = (int) Math.min((header >>> 1) * (long) GROUP, count - done);
        unpack(source, at, bits, values, done, length);
        at += (int) ((length * (long) bits + 7) / 8);
      }
      Objects.checkFromToIndex(offset, at, limit);
      done += length;
    }
    return values;
  }

  private static void unpack(
      byte[] source, int offset, int bits, long[] values, int from, int count) {
    long mask = (1L << bits) - 1;
    long bit = 0;
    int i = 0;
    if (bits <= 14) {
      // Four values, after up to four bits of the one before, fit one load.
      for (; i + 4 <= count; i += 4, bit += 4L * bits) {
        long word = Words.longAt(source, offset + (int) (bit >>> 3)) >>> (bit & 7);
        values[from + i] = word & mask;
        values[from + i + 1] = (word >>> bits) & mask;
        values[from + i + 2] = (word >>> (2 * bits)) & mask;
        values[from + i + 3] = (word >>> (3 * bits)) & mask;
      }
    }
    for (; i < count; i++, bit += bits) {
      values[from + i] = (Words.longAt(source, offset + (int) (bit >>> 3)) >>> (bit & 7)) & mask;
    }
  }
}
