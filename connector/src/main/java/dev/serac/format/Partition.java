package dev.serac.format;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A file's partition values, one of {@link Values} or null for each field of its spec. They have
 * today's types of their sources, so that equal partitions stay equal after a column is widened.
 */
public final class Partition implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final Partition EMPTY = new Partition(new Object[0]);

  private final @Nullable Object[] values;

  private Partition(@Nullable Object[] values) {
    this.values = values;
  }

  /** Takes the array over without copying it. */
  public static Partition of(@Nullable Object... values) {
    return new Partition(values);
  }

  public int size() {
    return values.length;
  }

  public @Nullable Object value(int position) {
    return values[position];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Partition that && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return Arrays.toString(values);
  }
}
