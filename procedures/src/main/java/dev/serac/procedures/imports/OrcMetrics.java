package dev.serac.procedures.imports;

import dev.serac.format.Bytes;
import dev.serac.format.ColumnMetrics;
import dev.serac.format.Field;
import dev.serac.format.Metrics;
import dev.serac.format.NameMapping;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.format.properties.MetricsModes;
import dev.serac.parquet.FieldMetrics;
import dev.serac.spark.orc.OrcSchemas;
import dev.serac.spark.read.rows.FieldLookup;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.DateColumnStatistics;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.OrcFile.WriterVersion;
import org.apache.orc.Reader;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.jspecify.annotations.Nullable;

/**
 * What an ORC file's footer proves of its top-level columns. Bounds must be exact, so only
 * integers, dates and strings get them: ORC's are rounded for timestamps, and unsound around NaN.
 */
final class OrcMetrics {
  /** Before it, a day's number depends on the writer's calendar. */
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

  private OrcMetrics() {}

  static Metrics of(Reader file, Schema schema, MetricsModes modes, NameMapping mapping) {
    long rows = file.getNumberOfRows();
    TypeDescription root = file.getSchema();
    ColumnStatistics[] statistics = file.getStatistics();
    // A writer may keep no statistics, and the first ones merged those of stripes wrongly.
    if (statistics.length <= root.getMaximumId()
        || statistics[root.getId()].getNumberOfValues() != rows
        || !file.getWriterVersion().includes(WriterVersion.HIVE_8732)) {
      return Metrics.NONE;
    }
    FieldLookup lookup = new FieldLookup(mapping);
    Map<Integer, ColumnMetrics> columns = new HashMap<>();
    for (int i = 0; i < root.getChildren().size(); i++) {
      TypeDescription stored = root.getChildren().get(i);
      Integer id = lookup.fieldId(OrcSchemas.fieldId(stored), root.getFieldNames().get(i));
      for (Field field : schema.columns()) {
        if (Objects.equals(id, field.id())
            && stored.getCategory().isPrimitive()
            && modes.forField(field.id()).hasCounts()) {
          ColumnMetrics exact = ofColumn(field.type(), stored, statistics[stored.getId()], rows);
          columns.put(
              field.id(), FieldMetrics.under(modes.forField(field.id()), field.type(), exact));
        }
      }
    }
    return new Metrics(columns);
  }

  private static ColumnMetrics ofColumn(
      Type type, TypeDescription stored, ColumnStatistics statistics, long rows) {
    List<Bytes> bounds =
        range(type.kind(), stored.getCategory(), statistics).stream()
            .map(value -> Values.toBytes(type, value))
            .toList();
    long nulls = rows - statistics.getNumberOfValues();
    return bounds.isEmpty()
        ? new ColumnMetrics(null, rows, nulls, null, null, null)
        : new ColumnMetrics(null, rows, nulls, null, bounds.get(0), bounds.get(1));
  }

  /** The least and the greatest value, or nothing. */
  private static List<?> range(Type.Kind kind, Category stored, ColumnStatistics statistics) {
    if (statistics.getNumberOfValues() == 0) {
      return List.of();
    }
    if (statistics instanceof IntegerColumnStatistics numbers) {
      long min = numbers.getMinimum();
      long max = numbers.getMaximum();
      if (min <= max && kind == Type.Kind.LONG) {
        return List.of(min, max);
      }
      if (min <= max && kind == Type.Kind.INT && stored != Category.LONG) {
        return List.of((int) min, (int) max);
      }
    }
    if (statistics instanceof DateColumnStatistics dates && kind == Type.Kind.DATE) {
      long min = dates.getMinimumDayOfEpoch();
      long max = dates.getMaximumDayOfEpoch();
      if (FIRST_GREGORIAN_DAY <= min && min <= max) {
        return List.of((int) min, (int) max);
      }
    }
    if (statistics instanceof StringColumnStatistics strings
        && kind == Type.Kind.STRING
        && stored == Category.STRING
        && isAscii(strings.getMinimum())
        && isAscii(strings.getMaximum())) {
      return List.of(strings.getMinimum(), strings.getMaximum());
    }
    return List.of();
  }

  /**
   * Writers have ordered other text by UTF-16 or by UTF-8, which agree on how it compares with
   * ASCII. ORC gives null for a value that was too long to keep.
   */
  private static boolean isAscii(@Nullable String text) {
    return text != null && text.chars().allMatch(letter -> letter < 0x80);
  }
}
