package dev.serac.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Shortens bounds so that they stay bounds. A result is null where there is no such bound. */
public enum Truncation {
  /** Lengths count bytes. */
  BINARY {
    @Override
    public byte[] lower(byte[] value, int length) {
      return value.length <= length ? value : Arrays.copyOf(value, length);
    }

    @Override
    public byte @Nullable [] upper(byte[] value, int length) {
      if (value.length <= length) {
        return value;
      }
      for (int last = length - 1; last >= 0; last--) {
        if (value[last] != (byte) 0xFF) {
          byte[] bound = Arrays.copyOf(value, last + 1);
          bound[last]++;
          return bound;
        }
      }
      return null;
    }
  },

  /** Lengths count code points. Spark's strings may hold any bytes, but a bound must be UTF-8. */
  TEXT {
    @Override
    public byte @Nullable [] lower(byte[] value, int length) {
      int end = 0;
      for (int points = 0; points < length && end < value.length; points++) {
        do {
          end++;
        } while (end < value.length && (value[end] & 0xC0) == 0x80);
      }
      return Utf8.isWellFormed(value, 0, end) ? BINARY.lower(value, end) : null;
    }

    @Override
    public byte @Nullable [] upper(byte[] value, int length) {
      byte[] prefix = lower(value, length);
      if (prefix == null || prefix.length == value.length) {
        return prefix;
      }
      int[] points = new String(prefix, UTF_8).codePoints().toArray();
      for (int last = points.length - 1; last >= 0; last--) {
        if (points[last] < Character.MAX_CODE_POINT) {
          boolean beforeSurrogates = points[last] == Character.MIN_SURROGATE - 1;
          points[last] = beforeSurrogates ? Character.MAX_SURROGATE + 1 : points[last] + 1;
          return new String(points, 0, last + 1).getBytes(UTF_8);
        }
      }
      return null;
    }
  };

  public abstract byte @Nullable [] lower(byte[] value, int length);

  public abstract byte @Nullable [] upper(byte[] value, int length);
}
