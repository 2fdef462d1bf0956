package dev.serac.parquet;

import dev.serac.format.properties.MetricsMode;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What the table's properties say about one column. */
public record ColumnSettings(
    MetricsMode metrics, boolean dictionary, boolean statistics, @Nullable Bloom bloom)
    implements Serializable {

  /**
   * @param distinctValues how many to size the filter for, or 0 if nobody said
   * @param adaptive whether to shrink a filter that turns out larger than it need be
   */
  public record Bloom(int maxBytes, double falsePositiveRate, long distinctValues, boolean adaptive)
      implements Serializable {}
}
