package dev.serac.format.properties;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.SortField;
import dev.serac.format.SortOrder;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The {@link MetricsMode} of each field of a table. */
public final class MetricsModes implements Serializable {
  private static final long serialVersionUID = 1L;

  /** For delete files, whose bounds tell which data files they apply to. */
  public static final MetricsModes FULL = new MetricsModes(Map.of(), MetricsMode.FULL);

  private final Map<Integer, MetricsMode> byFieldId;
  private final MetricsMode otherwise;

  private MetricsModes(Map<Integer, MetricsMode> byFieldId, MetricsMode otherwise) {
    this.byFieldId = byFieldId;
    this.otherwise = otherwise;
  }

  public static MetricsModes of(TableMetadata table) {
    return of(table.schema(), table.sortOrder(), table.properties());
  }

  public static MetricsModes of(Schema schema, SortOrder order, Map<String, String> properties) {
    Map<Integer, MetricsMode> modes = new HashMap<>();
    MetricsMode otherwise = TableProperties.METRICS_DEFAULT.in(properties);
    if (TableProperties.METRICS_DEFAULT.setIn(properties).isEmpty()) {
      leaves(schema.asStruct()).stream()
          .skip(TableProperties.METRICS_MAX_INFERRED_COLUMNS.in(properties))
          .forEach(field -> modes.put(field.id(), MetricsMode.NONE));
    }
    // Sorting by a column is of no use to a reader without its bounds.
    for (SortField key : order.fields()) {
      if (!(key.transform() instanceof Transform.Bucket)
          && !modes.getOrDefault(key.sourceId(), otherwise).hasBounds()) {
        modes.put(key.sourceId(), TableProperties.METRICS_DEFAULT.defaultValue());
      }
    }
    for (int id : schema.fieldIds()) {
      TableProperties.METRICS_COLUMN
          .in(properties, schema.fullName(id))
          .ifPresent(mode -> modes.put(id, mode));
    }
    return new MetricsModes(modes, otherwise);
  }

  /** A field that the schema lacks, such as {@code _row_id}, has the table's default mode. */
  public MetricsMode forField(int fieldId) {
    return byFieldId.getOrDefault(fieldId, otherwise);
  }

  /** A level's own leaves first, then those of each nested field in turn. */
  private static List<Field> leaves(Type type) {
    List<Field> leaves = new ArrayList<>();
    type.fields().stream().filter(field -> !field.type().isNested()).forEach(leaves::add);
    type.fields().forEach(field -> leaves.addAll(leaves(field.type())));
    return leaves;
  }
}
