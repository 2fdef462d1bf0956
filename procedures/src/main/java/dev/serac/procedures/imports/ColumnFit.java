package dev.serac.procedures.imports;

import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.NameMapping;
import dev.serac.format.PartitionField;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.procedures.imports.Inspector.Column;
import dev.serac.procedures.imports.Inspector.Inspected;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Checks that a file's top-level columns will be read as the table's columns of the same names.
 * Where they would not, a reader could not tell: it would show nulls, or another column's values.
 */
final class ColumnFit {
  private final TableMetadata table;
  private final Schema schema;
  private NameMapping mapping;

  ColumnFit(TableMetadata table, NameMapping mapping) {
    this.table = table;
    this.schema = table.schema();
    this.mapping = mapping;
  }

  /** The mapping, with the spellings that the checked files use. */
  NameMapping mapping() {
    return mapping;
  }

  void checkColumns(Inspected inspected) {
    String location = inspected.file().location();
    Set<Integer> supplied = new HashSet<>();
    for (Column column : inspected.columns()) {
      readAs(column, location).ifPresent(supplied::add);
    }
    if (supplied.isEmpty()) {
      List<String> names = inspected.columns().stream().map(Column::name).toList();
      throw ImportErrors.misfit(location, "the table has none of its columns " + names);
    }
    table.spec(inspected.file().specId()).fields().stream()
        .map(PartitionField::sourceId)
        .forEach(supplied::add);
    for (Field field : schema.columns()) {
      if (field.required() && field.initialDefault() == null && !supplied.contains(field.id())) {
        throw ImportErrors.misfit(location, "it lacks the required column " + field.name());
      }
    }
  }

  /** As far as the file's metrics tell. */
  void checkNulls(DataFile file) {
    for (Field field : schema.columns()) {
      Long nulls = file.metrics().column(field.id()).nullCount();
      if (field.required() && nulls != null && nulls > 0) {
        throw ImportErrors.misfit(
            file.location(), "it has nulls in the required column " + field.name());
      }
    }
  }

  private Optional<Integer> readAs(Column column, String location) {
    Optional<Integer> namesake = schema.field(List.of(column.name())).map(Field::id);
    Optional<Integer> mapped = mapping.find(column.name()).map(entry -> entry.fieldId());
    if (column.fieldId() == null && mapped.isEmpty() && namesake.isPresent()) {
      learn(namesake.get(), column.name());
      return namesake;
    }
    Optional<Integer> meant = namesake.or(() -> mapped).filter(this::exists);
    Optional<Integer> read =
        Optional.ofNullable(column.fieldId()).or(() -> mapped).filter(this::exists);
    if (!read.equals(meant)) {
      throw ImportErrors.misfit(
          location,
          "its column %s would not be read as the table's column of that name, because %s"
              .formatted(
                  column.name(),
                  column.fieldId() != null
                      ? "the file gives it the field id " + column.fieldId()
                      : "the name mapping keeps that name for an earlier column"));
    }
    return read;
  }

  private boolean exists(int fieldId) {
    return schema.field(fieldId).isPresent();
  }

  /** Readers match names exactly, and Hive writes them in lower case. */
  private void learn(Integer fieldId, String spelling) {
    List<NameMapping.Entry> entries = new ArrayList<>(mapping.entries());
    entries.replaceAll(
        entry ->
            fieldId.equals(entry.fieldId())
                ? new NameMapping.Entry(
                    fieldId,
                    Stream.concat(entry.names().stream(), Stream.of(spelling)).toList(),
                    entry.children())
                : entry);
    mapping = new NameMapping(entries);
  }
}
