package dev.serac.spark.read.rows;

import dev.serac.format.NameMapping;
import dev.serac.spark.read.file.FileRead;
import org.jspecify.annotations.Nullable;

/** Finds the field ids of one struct's stored columns, by name where the file has none. */
public record FieldLookup(NameMapping mapping) {

  /** For the file's top level. A table without a name mapping goes by today's names. */
  public static FieldLookup of(FileRead read) {
    NameMapping mapping = read.table().nameMapping();
    return new FieldLookup(mapping.entries().isEmpty() ? NameMapping.of(read.columns()) : mapping);
  }

  public @Nullable Integer fieldId(@Nullable Integer storedId, String name) {
    return storedId != null
        ? storedId
        : mapping.find(name).map(NameMapping.Entry::fieldId).orElse(null);
  }

  /** For the parts of the column with this name. */
  public FieldLookup below(String name) {
    return new FieldLookup(
        mapping.find(name).map(NameMapping.Entry::children).orElse(NameMapping.EMPTY));
  }
}
