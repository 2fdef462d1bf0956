package dev.serac.spark.read.deletes;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.read.file.Projections;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the key columns of equality deletes, which may have been dropped since.
 *
 * @param schemas the one being read, then the others from the newest to the oldest
 */
public record KeyColumns(String table, List<Schema> schemas) implements Serializable {
  Schema select(List<Integer> fieldIds) {
    Schema keys = Schema.of();
    for (int fieldId : fieldIds) {
      keys = Projections.union(keys, Schema.of(Projections.only(path(fieldId))));
    }
    return keys;
  }

  private List<Field> path(int fieldId) {
    for (Schema schema : schemas) {
      // Files that were written after a column was dropped lack it, even if it was required.
      List<Field> path =
          new ArrayList<>(schema.path(fieldId).stream().map(f -> f.withRequired(false)).toList());
      if (!path.isEmpty()) {
        Field key = path.get(path.size() - 1);
        if (!SparkTypes.isUsable(key.type())) {
          // As Spark's timestamps, keys that differ by nanoseconds would be equal.
          path.set(path.size() - 1, key.withType(Type.LONG));
        }
        return path;
      }
    }
    throw new SeracException(
        ErrorCode.COLUMN_NOT_FOUND,
        "Table "
            + table
            + " has equality deletes on the field with id "
            + fieldId
            + ", which none of its schemas has. Register a metadata file that still has the field,"
            + " and compact the table.");
  }
}
