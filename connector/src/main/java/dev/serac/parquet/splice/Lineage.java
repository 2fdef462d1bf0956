package dev.serac.parquet.splice;

import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.parquet.column.ColumnBuffer;
import dev.serac.parquet.column.NumberVector;
import java.util.Optional;

/**
 * What a null in a lineage column inherits from its file's manifest entry. In another file it would
 * inherit something else, so it has to be written out.
 *
 * @param first the value for the file's first row
 * @param step how much it grows with each row
 */
record Lineage(long first, int step) {

  static Optional<Lineage> of(Field field, ManifestEntry entry) {
    Long firstRowId = entry.file().firstRowId();
    if (firstRowId == null) {
      // Until the first commit after the upgrade to format 3, rows have no lineage.
      return Optional.empty();
    }
    if (field.id() == ReservedFields.ROW_ID.id()) {
      return Optional.of(new Lineage(firstRowId, 1));
    }
    return field.id() == ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER.id()
        ? Optional.of(new Lineage(entry.dataSequenceNumber(), 0))
        : Optional.empty();
  }

  ColumnBuffer fill(ColumnBuffer rows, long firstPosition) {
    ColumnBuffer filled = rows.emptyCopy();
    NumberVector stored = (NumberVector) rows.values();
    NumberVector values = (NumberVector) filled.values();
    for (int row = 0, next = 0; row < rows.entries(); row++) {
      values.add(
          rows.gaps().get(row) == 0 ? stored.get(next++) : first + step * (firstPosition + row));
    }
    return filled;
  }
}
