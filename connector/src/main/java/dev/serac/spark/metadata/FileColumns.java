package dev.serac.spark.metadata;

import static dev.serac.spark.metadata.Column.optional;
import static dev.serac.spark.metadata.Column.required;

import com.google.common.collect.ImmutableMap;
import dev.serac.expression.Bounds;
import dev.serac.format.ColumnMetrics;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.MetricKind;
import dev.serac.format.manifest.MetricsProjection;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The columns of {@code files} or, with the file in a struct, of {@code entries}. */
record FileColumns(Schema table, Partitioning partitioning, boolean isEntries)
    implements Serializable {
  private static final String DATA_FILE = "data_file";
  private static final String READABLE_METRICS = "readable_metrics";

  List<Column<ManifestEntry>> columns() {
    List<Column<ManifestEntry>> columns = new ArrayList<>();
    if (isEntries) {
      columns.add(required("status", Type.INT, entry -> entry.status().ordinal()));
      columns.add(optional("snapshot_id", Type.LONG, ManifestEntry::snapshotId));
      columns.add(optional("sequence_number", Type.LONG, ManifestEntry::dataSequenceNumber));
      columns.add(optional("file_sequence_number", Type.LONG, ManifestEntry::fileSequenceNumber));
      columns.add(Column.struct(DATA_FILE, ManifestEntry::file, ofFile()).notNull());
    } else {
      ofFile().forEach(column -> columns.add(column.within(ManifestEntry::file)));
    }
    List<Column<DataFile>> readable = measured().stream().map(this::readable).toList();
    columns.add(Column.struct(READABLE_METRICS, ManifestEntry::file, readable));
    return columns;
  }

  Schema prunable() {
    List<Field> fields = List.of(Partitioning.CONTENT, Partitioning.SPEC_ID, partitioning.field());
    return isEntries
        ? Schema.of(Field.required(Integer.MIN_VALUE, DATA_FILE, new Type.Struct(fields)))
        : Schema.of(fields);
  }

  /** Metrics are most of a manifest, and most queries want none of them. */
  MetricsProjection metricsFor(StructType wanted) {
    Set<String> ofFile = isEntries ? fieldsOf(wanted, DATA_FILE) : Set.of(wanted.fieldNames());
    if (Arrays.stream(MetricKind.values()).anyMatch(kind -> ofFile.contains(kind.fieldName()))) {
      return MetricsProjection.all();
    }
    Set<String> readable = fieldsOf(wanted, READABLE_METRICS);
    return MetricsProjection.of(
        measured().stream()
            .map(Field::id)
            .filter(id -> readable.contains(table.fullName(id)))
            .toList());
  }

  private static Set<String> fieldsOf(StructType row, String struct) {
    return row.getFieldIndex(struct).isEmpty()
        ? Set.of()
        : Set.copyOf(List.of(((StructType) row.apply(struct).dataType()).fieldNames()));
  }

  private List<Column<DataFile>> ofFile() {
    List<Column<DataFile>> columns = new ArrayList<>();
    columns.add(optional("content", Type.INT, file -> file.content().ordinal()));
    columns.add(required("file_path", Type.STRING, DataFile::location));
    columns.add(required("file_format", Type.STRING, file -> file.format().name()));
    columns.add(optional("spec_id", Type.INT, DataFile::specId));
    if (!partitioning.isEmpty()) {
      columns.add(partitioning.column(partitioning::valuesOf));
    }
    columns.add(required("record_count", Type.LONG, DataFile::recordCount));
    columns.add(required("file_size_in_bytes", Type.LONG, DataFile::fileSizeBytes));
    for (MetricKind kind : MetricKind.values()) {
      Type map = new Type.MapOf(1, Type.INT, 2, true, kind.isBound() ? Type.BINARY : Type.LONG);
      columns.add(optional(kind.fieldName(), map, file -> asMap(kind.of(file))));
    }
    columns.add(optional("key_metadata", Type.BINARY, DataFile::keyMetadata));
    columns.add(
        optional("split_offsets", listOf(Type.LONG), file -> nullIfEmpty(file.splitOffsets())));
    columns.add(
        optional("equality_ids", listOf(Type.INT), file -> nullIfEmpty(file.equalityIds())));
    columns.add(optional("sort_order_id", Type.INT, DataFile::sortOrderId));
    columns.add(optional("first_row_id", Type.LONG, DataFile::firstRowId));
    columns.add(optional("referenced_data_file", Type.STRING, DataFile::referencedDataFile));
    columns.add(optional("content_offset", Type.LONG, DataFile::contentOffset));
    columns.add(optional("content_size_in_bytes", Type.LONG, DataFile::contentSizeBytes));
    return columns;
  }

  /** The primitive fields at any depth, by their full names. */
  private List<Field> measured() {
    return table.fieldIds().stream()
        .flatMap(id -> table.field(id).stream())
        .filter(field -> !field.type().isNested() && field.type().kind() != Type.Kind.VARIANT)
        .sorted(Comparator.comparing(field -> table.fullName(field.id())))
        .toList();
  }

  private Column<DataFile> readable(Field field) {
    Type type = field.type();
    List<Column<ColumnMetrics>> metrics =
        List.of(
            optional("column_size", Type.LONG, ColumnMetrics::sizeBytes),
            optional("value_count", Type.LONG, ColumnMetrics::valueCount),
            optional("null_value_count", Type.LONG, ColumnMetrics::nullCount),
            optional("nan_value_count", Type.LONG, ColumnMetrics::nanCount),
            optional("lower_bound", type, column -> Bounds.decode(type, column.lowerBound())),
            optional("upper_bound", type, column -> Bounds.decode(type, column.upperBound())));
    return Column.struct(
        table.fullName(field.id()), file -> file.metrics().column(field.id()), metrics);
  }

  private static Type listOf(Type element) {
    return new Type.ListOf(1, true, element);
  }

  private static @Nullable List<?> nullIfEmpty(List<?> list) {
    return list.isEmpty() ? null : list;
  }

  private static @Nullable Map<Integer, Object> asMap(
      @Nullable List<Map.Entry<Integer, Object>> entries) {
    return entries == null ? null : ImmutableMap.copyOf(entries);
  }
}
