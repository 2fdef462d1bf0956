package dev.serac.format.manifest;

import dev.serac.format.ColumnMetrics;
import dev.serac.format.DataFile;
import dev.serac.format.FileFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The six maps by column id in which a manifest stores metrics, in the order that it has them. */
public enum MetricKind {
  COLUMN_SIZES(108, 117, ColumnMetrics::sizeBytes),
  VALUE_COUNTS(109, 119, ColumnMetrics::valueCount),
  NULL_VALUE_COUNTS(110, 121, ColumnMetrics::nullCount),
  NAN_VALUE_COUNTS(137, 138, ColumnMetrics::nanCount),
  LOWER_BOUNDS(125, 126, ColumnMetrics::lowerBound),
  UPPER_BOUNDS(128, 129, ColumnMetrics::upperBound);

  private static final MetricKind[] ALL = values();

  final int fieldId;
  final int keyId;
  private final Function<ColumnMetrics, @Nullable Object> metric;

  MetricKind(int fieldId, int keyId, Function<ColumnMetrics, @Nullable Object> metric) {
    this.fieldId = fieldId;
    this.keyId = keyId;
    this.metric = metric;
  }

  static @Nullable MetricKind withFieldId(int fieldId) {
    for (MetricKind kind : ALL) {
      if (kind.fieldId == fieldId) {
        return kind;
      }
    }
    return null;
  }

  public String fieldName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Bounds are {@code Bytes}; the other metrics are {@code Long}s. */
  public boolean isBound() {
    return this == LOWER_BOUNDS || this == UPPER_BOUNDS;
  }

  /** This map of a file, or null where it is empty and such files do not usually have one. */
  public @Nullable List<Map.Entry<Integer, Object>> of(DataFile file) {
    List<Map.Entry<Integer, Object>> entries = new ArrayList<>();
    file.metrics()
        .columns()
        .forEach(
            (id, column) -> {
              Object value = metric.apply(column);
              if (value != null) {
                entries.add(Map.entry(id, value));
              }
            });
    boolean usual =
        file.content() != DataFile.Content.POSITION_DELETES && file.format() != FileFormat.AVRO;
    return entries.isEmpty() && !usual ? null : entries;
  }
}
