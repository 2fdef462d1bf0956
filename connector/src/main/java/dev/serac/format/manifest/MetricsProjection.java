package dev.serac.format.manifest;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns whose metrics to decode from a manifest. An entry that will be written to another
 * manifest must be read with {@link #all}, or it loses the rest.
 */
public final class MetricsProjection implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final MetricsProjection ALL = new MetricsProjection(null);
  private static final MetricsProjection NONE = new MetricsProjection(new int[0]);

  /** Ascending; null for every column. */
  private final int @Nullable [] fieldIds;

  private MetricsProjection(int @Nullable [] fieldIds) {
    this.fieldIds = fieldIds;
  }

  public static MetricsProjection all() {
    return ALL;
  }

  public static MetricsProjection none() {
    return NONE;
  }

  public static MetricsProjection of(Collection<Integer> fieldIds) {
    return of(fieldIds.stream().mapToInt(Integer::intValue));
  }

  private static MetricsProjection of(IntStream fieldIds) {
    return new MetricsProjection(fieldIds.distinct().sorted().toArray());
  }

  public MetricsProjection plus(MetricsProjection other) {
    return fieldIds == null || other.fieldIds == null
        ? ALL
        : of(IntStream.concat(Arrays.stream(fieldIds), Arrays.stream(other.fieldIds)));
  }

  public boolean includes(int fieldId) {
    return fieldIds == null || Arrays.binarySearch(fieldIds, fieldId) >= 0;
  }

  public boolean isEmpty() {
    return fieldIds != null && fieldIds.length == 0;
  }
}
