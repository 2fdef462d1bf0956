package dev.serac.spark.read.deletes;

import dev.serac.format.DataFile;
import dev.serac.format.Schema;
import dev.serac.spark.read.file.FileRead;
import dev.serac.spark.read.file.Projections;
import dev.serac.spark.read.file.ReadCounters;
import dev.serac.spark.read.file.TableFiles;
import dev.serac.spark.read.filter.RowFilter;
import dev.serac.spark.read.format.FileReader;
import dev.serac.spark.read.vector.FieldVectors;
import dev.serac.spark.read.vector.RowSelection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.unsafe.types.UTF8String;

/** The keys that the equality deletes on one list of columns remove from a data file. */
final class EqualityDeletes {
  /** A hash table's node, the string and its array, without the key's own bytes. */
  private static final long BYTES_PER_KEY = 96;

  private record CacheKey(String table, String location, Schema keys) {}

  private final List<Integer> fieldIds;
  private final Schema keys;
  private final List<Set<UTF8String>> sets = new ArrayList<>();

  /**
   * @param fieldIds in ascending order
   * @param stored what is read of the data file: a key that is among it must have the same type
   */
  EqualityDeletes(List<Integer> fieldIds, Schema stored) {
    this.fieldIds = fieldIds;
    this.keys = Projections.select(stored, fieldIds);
  }

  /** A stream leaves many small files. Where it is cheaper than probing each, they are merged. */
  void load(
      List<DataFile> files,
      long dataRows,
      TableFiles table,
      DeleteCache cache,
      ReadCounters counters) {
    List<Set<UTF8String>> loaded =
        FileDeletes.loadEach(
            files,
            file ->
                cache.get(
                    new CacheKey(table.id(), file.location(), keys),
                    file.recordCount() * BYTES_PER_KEY + 2 * file.fileSizeBytes(),
                    () -> read(FileRead.whole(table, file, keys, RowFilter.NONE, counters))));
    Set<UTF8String> merged = new HashSet<>();
    for (Set<UTF8String> deleted : loaded) {
      if (files.size() > 1 && deleted.size() < dataRows / 2) {
        merged.addAll(deleted);
      } else {
        sets.add(deleted);
      }
    }
    if (!merged.isEmpty()) {
      sets.add(merged);
    }
    sets.sort(Comparator.comparingInt(set -> -set.size()));
  }

  void dropDeleted(FieldVectors batch, RowSelection selection) {
    KeyEncoder encoder = new KeyEncoder(batch, fieldIds);
    int[] rows = selection.rows();
    int kept = 0;
    for (int i = 0; i < selection.size(); i++) {
      if (!isDeleted(encoder.key(rows[i]))) {
        rows[kept++] = rows[i];
      }
    }
    selection.truncate(kept);
  }

  private boolean isDeleted(UTF8String key) {
    for (Set<UTF8String> set : sets) {
      if (set.contains(key)) {
        return true;
      }
    }
    return false;
  }

  private Set<UTF8String> read(FileRead read) {
    Set<UTF8String> deleted = new HashSet<>();
    try (FileReader reader = new FileReader(read)) {
      for (int count = reader.next(); count > 0; count = reader.next()) {
        KeyEncoder encoder = new KeyEncoder(new FieldVectors(keys, reader.columns()), fieldIds);
        for (int row = 0; row < count; row++) {
          deleted.add(encoder.key(row).copy());
        }
      }
    }
    return deleted;
  }
}
