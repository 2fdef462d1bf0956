package dev.serac.format;

import com.google.common.collect.ImmutableSortedMap;
import java.io.Serializable;
import java.util.Map;

/** The metrics of a file's columns, in the order of their field ids. */
public record Metrics(Map<Integer, ColumnMetrics> columns) implements Serializable {
  public static final Metrics NONE = new Metrics(Map.of());

  public Metrics {
    columns = ImmutableSortedMap.copyOf(columns);
  }

  public ColumnMetrics column(int fieldId) {
    return columns.getOrDefault(fieldId, ColumnMetrics.UNKNOWN);
  }
}
