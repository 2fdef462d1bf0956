package dev.serac.format;

import com.google.common.hash.Hashing;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A partition or sort transform. {@code toString} gives its name in table metadata. */
public sealed interface Transform extends Serializable {
  Transform IDENTITY = Plain.IDENTITY;
  Transform VOID = Plain.VOID;

  /** The transform of this name; one from a later specification is {@link Unknown}. */
  static Transform parse(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    Matcher sized = Pattern.compile("(bucket|truncate)\\[(\\d{1,10})]").matcher(lower);
    if (sized.matches()) {
      int size = Integer.parseInt(sized.group(2));
      return sized.group(1).equals("bucket") ? new Bucket(size) : new Truncate(size);
    }
    return switch (lower) {
      case "identity" -> IDENTITY;
      case "void" -> VOID;
      case "year" -> Time.YEAR;
      case "month" -> Time.MONTH;
      case "day" -> Time.DAY;
      case "hour" -> Time.HOUR;
      default -> new Unknown(name);
    };
  }

  boolean accepts(Type source);

  Type resultType(Type source);

  /** Transforms one of {@link Values}; null stays null. */
  @Nullable Object apply(Type source, @Nullable Object value);

  enum Plain implements Transform {
    IDENTITY,
    VOID;

    @Override
    public boolean accepts(Type source) {
      return this == VOID || Values.hasOrder(source) || source.kind() == Type.Kind.UNKNOWN;
    }

    @Override
    public Type resultType(Type source) {
      return source;
    }

    @Override
    public @Nullable Object apply(Type source, @Nullable Object value) {
      return this == VOID ? null : value;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whole years, months, days or hours since 1970, rounded down. */
  enum Time implements Transform {
    YEAR,
    MONTH,
    DAY,
    HOUR;

    private static final long MICROS_PER_HOUR = 3_600_000_000L;

    @Override
    public boolean accepts(Type source) {
      return switch (source.kind()) {
        case DATE -> this != HOUR;
        case TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_NS, TIMESTAMPTZ_NS -> true;
        default -> false;
      };
    }

    @Override
    public Type resultType(Type source) {
      return this == DAY ? Type.DATE : Type.INT;
    }

    @Override
    public @Nullable Object apply(Type source, @Nullable Object value) {
      if (value == null) {
        return null;
      }
      return value instanceof Integer days ? ofDays(days) : ofMicros(micros(source, (Long) value));
    }

    public int ofMicros(long micros) {
      long hours = Math.floorDiv(micros, MICROS_PER_HOUR);
      return this == HOUR ? (int) hours : ofDays((int) Math.floorDiv(hours, 24));
    }

    public int ofDays(int days) {
      if (this == DAY) {
        return days;
      }
      LocalDate date = LocalDate.ofEpochDay(days);
      int years = date.getYear() - 1970;
      return this == YEAR ? years : years * 12 + date.getMonthValue() - 1;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  record Bucket(int count) implements Transform {
    public Bucket {
      if (count < 1) {
        throw new IllegalArgumentException("The number of buckets must be positive: " + count);
      }
    }

    @Override
    public boolean accepts(Type source) {
      return Values.hasOrder(source)
          && !source.isFloatingPoint()
          && source.kind() != Type.Kind.BOOLEAN;
    }

    @Override
    public Type resultType(Type source) {
      return Type.INT;
    }

    @Override
    public @Nullable Object apply(Type source, @Nullable Object value) {
      if (value == null) {
        return null;
      }
      if (value instanceof Integer || value instanceof Long) {
        return ofLong(micros(source, ((Number) value).longValue()));
      }
      return ofBytes(Values.toBytes(source, value).array());
    }

    /** The bucket of an int, long, date, time or timestamp in microseconds. */
    public int ofLong(long value) {
      return ofHash(Hashing.murmur3_32_fixed().hashLong(value).asInt());
    }

    /** The bucket of any other value, given in its binary single-value form. */
    public int ofBytes(byte[] value) {
      return ofHash(Hashing.murmur3_32_fixed().hashBytes(value).asInt());
    }

    private int ofHash(int hash) {
      return (hash & Integer.MAX_VALUE) % count;
    }

    @Override
    public String toString() {
      return "bucket[" + count + "]";
    }
  }

  /** Near the lowest int or long the result wraps around, as it does in other engines' files. */
  record Truncate(int width) implements Transform {
    public Truncate {
      if (width < 1) {
        throw new IllegalArgumentException("The width to truncate to must be positive: " + width);
      }
    }

    @Override
    public boolean accepts(Type source) {
      return switch (source.kind()) {
        case INT, LONG, DECIMAL, STRING, BINARY -> true;
        default -> false;
      };
    }

    @Override
    public Type resultType(Type source) {
      return source;
    }

    @Override
    public @Nullable Object apply(Type source, @Nullable Object value) {
      if (value instanceof Integer number) {
        return number - Math.floorMod(number, width);
      }
      if (value instanceof Long number) {
        return number - Math.floorMod(number, width);
      }
      if (value instanceof BigDecimal number) {
        BigInteger unscaled = number.unscaledValue();
        BigInteger remainder = unscaled.mod(BigInteger.valueOf(width));
        return new BigDecimal(unscaled.subtract(remainder), number.scale());
      }
      if (value instanceof String text && text.codePointCount(0, text.length()) > width) {
        return text.substring(0, text.offsetByCodePoints(0, width));
      }
      if (value instanceof Bytes bytes && bytes.length() > width) {
        return Bytes.wrap(Arrays.copyOf(bytes.array(), width));
      }
      return value;
    }

    @Override
    public String toString() {
      return "truncate[" + width + "]";
    }
  }

  /**
   * A table with such a transform can be read, without pruning by it, but not written.
   *
   * @param sourceIds all its columns if it has several, else empty
   */
  record Unknown(String name, List<Integer> sourceIds) implements Transform {
    public Unknown(String name) {
      this(name, List.of());
    }

    @Override
    public boolean accepts(Type source) {
      return true;
    }

    @Override
    public Type resultType(Type source) {
      return Type.STRING;
    }

    @Override
    public @Nullable Object apply(Type source, @Nullable Object value) {
      throw new IllegalStateException("Cannot apply the unknown transform " + name);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static long micros(Type source, long value) {
    return switch (source.kind()) {
      case TIMESTAMP_NS, TIMESTAMPTZ_NS -> Math.floorDiv(value, 1000);
      default -> value;
    };
  }
}
