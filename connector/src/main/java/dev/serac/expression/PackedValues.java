package dev.serac.expression;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/**
 * Many values of one type, in a form that is quick to serialize. Java's serialization spends about
 * a microsecond on each object, and a MERGE sends its keys three times.
 */
public sealed interface PackedValues extends Serializable {
  /** The values, in the order in which they were given. */
  List<Object> unpack();

  static PackedValues of(Collection<Object> values) {
    Object first = values.isEmpty() ? null : values.iterator().next();
    if (first instanceof Long) {
      return new Longs(values.stream().mapToLong(value -> (Long) value).toArray());
    }
    if (first instanceof Integer) {
      return new Integers(values.stream().mapToInt(value -> (Integer) value).toArray());
    }
    if (first instanceof String) {
      StringBuilder joined = new StringBuilder();
      int[] ends = new int[values.size()];
      int count = 0;
      for (Object value : values) {
        ends[count++] = joined.append((String) value).length();
      }
      char[] characters = new char[joined.length()];
      joined.getChars(0, characters.length, characters, 0);
      return new Strings(characters, ends);
    }
    return new Others(values.toArray());
  }

  record Longs(long[] values) implements PackedValues {
    @Override
    public List<Object> unpack() {
      return Arrays.stream(values).<Object>mapToObj(Long::valueOf).toList();
    }
  }

  record Integers(int[] values) implements PackedValues {
    @Override
    public List<Object> unpack() {
      return Arrays.stream(values).<Object>mapToObj(Integer::valueOf).toList();
    }
  }

  record Strings(char[] characters, int[] ends) implements PackedValues {
    @Override
    public List<Object> unpack() {
      List<Object> values = new ArrayList<>(ends.length);
      int start = 0;
      for (int end : ends) {
        values.add(new String(characters, start, end - start));
        start = end;
      }
      return values;
    }
  }

  record Others(Object[] values) implements PackedValues {
    @Override
    public List<Object> unpack() {
      return List.of(values);
    }
  }
}
