package dev.serac.spark.read.deletes;

import dev.serac.format.DataFile;
import dev.serac.format.Schema;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.FileTask;
import dev.serac.scan.ParallelReads;
import dev.serac.spark.read.file.Projections;
import dev.serac.spark.read.file.ReadCounters;
import dev.serac.spark.read.file.TableFiles;
import dev.serac.spark.read.vector.FieldVectors;
import dev.serac.spark.read.vector.RowSelection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All deletes of one data file. They are read only when a batch needs them. */
public final class FileDeletes {
  private static final int FILES_AT_A_TIME = 8;

  private final DataFile data;
  private final TableFiles table;
  private final DeleteCache cache;
  private final ReadCounters counters;
  private final List<DataFile> positionFiles = new ArrayList<>();
  private final Map<List<Integer>, List<DataFile>> equalityFilesByKey = new LinkedHashMap<>();
  private @Nullable PositionSet positions;
  private @Nullable List<EqualityDeletes> equalities;

  public FileDeletes(FileTask task, TableFiles table, DeleteCache cache, ReadCounters counters) {
    this.data = task.file();
    this.table = table;
    this.cache = cache;
    this.counters = counters;
    for (ManifestEntry entry : task.deletes()) {
      DataFile file = entry.file();
      if (file.content() == DataFile.Content.EQUALITY_DELETES) {
        List<Integer> key = file.equalityIds().stream().distinct().sorted().toList();
        equalityFilesByKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(file);
      } else {
        positionFiles.add(file);
      }
    }
  }

  public boolean isEmpty() {
    return positionFiles.isEmpty() && !hasEqualityDeletes();
  }

  public boolean hasEqualityDeletes() {
    return !equalityFilesByKey.isEmpty();
  }

  /** The columns that must be read to apply the deletes. */
  public Schema columns(KeyColumns keys) {
    return equalityFilesByKey.keySet().stream()
        .map(keys::select)
        .reduce(Schema.of(), Projections::union);
  }

  /** What position deletes and vectors remove. The set may be shared with other tasks. */
  public PositionSet positions() {
    if (positions == null) {
      positions =
          new PositionDeletes(table, cache, counters).positions(positionFiles, data.location());
    }
    return positions;
  }

  /** Takes the deleted rows out of the selection. The batch must have the {@link #columns}. */
  public void dropDeleted(FieldVectors batch, long[] rowPositions, RowSelection selection) {
    selection.removeAt(positions(), rowPositions);
    if (equalities == null) {
      equalities = loadEqualities(batch.schema());
    }
    equalities.forEach(deletes -> deletes.dropDeleted(batch, selection));
  }

  /** Delete files tend to be many and small, so a store's latency would be most of their cost. */
  static <T> List<T> loadEach(List<DataFile> files, Function<DataFile, T> load) {
    return ParallelReads.map(files, Math.min(files.size(), FILES_AT_A_TIME), load);
  }

  private List<EqualityDeletes> loadEqualities(Schema stored) {
    List<EqualityDeletes> loaded = new ArrayList<>();
    equalityFilesByKey.forEach(
        (fieldIds, files) -> {
          EqualityDeletes deletes = new EqualityDeletes(fieldIds, stored);
          deletes.load(files, data.recordCount(), table, cache, counters);
          loaded.add(deletes);
        });
    return loaded;
  }
}
