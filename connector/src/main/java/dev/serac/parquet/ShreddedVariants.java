package dev.serac.parquet;

import dev.serac.format.ColumnMetrics;
import dev.serac.format.Field;
import dev.serac.format.Metrics;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.SchemaElement;

/**
 * The encoder takes a shredded variant for a struct whose parts, at every depth, have negative ids.
 * Those ids reach neither the file nor the manifest.
 */
public final class ShreddedVariants {
  private ShreddedVariants() {}

  public static boolean isShredded(Field field) {
    return !isPart(field.id())
        && field.type() instanceof Type.Struct struct
        && !struct.fields().isEmpty()
        && isPart(struct.fields().get(0).id());
  }

  /** A shredded variant has the size of all its parts, and the counts of its metadata. */
  public static Metrics fold(Metrics metrics, Schema schema, ParquetSettings settings) {
    Map<Integer, ColumnMetrics> columns = new HashMap<>(metrics.columns());
    columns.keySet().removeIf(ShreddedVariants::isPart);
    for (int id : schema.fieldIds()) {
      Field field = schema.field(id).orElseThrow();
      if (isShredded(field) && settings.column(id).metrics().hasCounts()) {
        List<Field> parts = field.type().fields();
        long size =
            Schema.of(parts).fieldIds().stream()
                .mapToLong(part -> Objects.requireNonNullElse(metrics.column(part).sizeBytes(), 0L))
                .sum();
        ColumnMetrics counts = metrics.column(parts.get(0).id());
        columns.put(
            id, new ColumnMetrics(size, counts.valueCount(), counts.nullCount(), null, null, null));
      }
    }
    return new Metrics(columns);
  }

  /** Turns those structs into variants in a footer's schema. */
  static void mark(List<SchemaElement> elements, Schema schema) {
    for (SchemaElement element : elements) {
      if (element.isSetField_id() && isPart(element.field_id)) {
        element.unsetField_id();
      } else if (element.isSetField_id()
          && schema.field(element.field_id).filter(ShreddedVariants::isShredded).isPresent()) {
        element.setLogicalType(NewerAnnotations.variant());
      }
    }
  }

  private static boolean isPart(int fieldId) {
    return fieldId < 0;
  }
}
