package dev.serac.spark.read.deletes;

import dev.serac.expression.Expression;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.VectorFiles;
import dev.serac.spark.read.file.FileErrors;
import dev.serac.spark.read.file.FileRead;
import dev.serac.spark.read.file.ReadCounters;
import dev.serac.spark.read.file.TableFiles;
import dev.serac.spark.read.filter.RowFilter;
import dev.serac.spark.read.format.FileReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Reads position delete files and deletion vectors. The sets that it returns may be shared. */
public record PositionDeletes(TableFiles table, DeleteCache cache, ReadCounters counters) {
  private static final Field PATH = ReservedFields.DELETE_FILE_PATH;
  private static final Schema PATHS_AND_POSITIONS = Schema.of(PATH, ReservedFields.DELETE_POSITION);
  private static final Schema POSITIONS = Schema.of(ReservedFields.DELETE_POSITION);

  /** Scattered positions take two bytes each in a bitmap, and each data file has some overhead. */
  private static final long BYTES_PER_POSITION = 4;

  private record CacheKey(String table, DataFile.Key file) {}

  /** The positions of a data file that any of these position deletes names. */
  public PositionSet positions(List<DataFile> deletes, String dataFile) {
    if (deletes.size() == 1) {
      return positions(deletes.get(0), dataFile);
    }
    PositionSet all = new PositionSet();
    FileDeletes.loadEach(deletes, file -> positions(file, dataFile)).forEach(all::addAll);
    return all;
  }

  private PositionSet positions(DataFile deletes, String dataFile) {
    CacheKey key = new CacheKey(table.id(), deletes.key());
    long bytes = deletes.recordCount() * BYTES_PER_POSITION;
    Map<String, PositionSet> byDataFile =
        deletes.referencedDataFile() != null || cache.admits(bytes)
            ? cache.get(key, bytes, () -> readAll(deletes))
            : readRows(deletes, only(dataFile), dataFile);
    return byDataFile.getOrDefault(dataFile, new PositionSet());
  }

  private Map<String, PositionSet> readAll(DataFile deletes) {
    String dataFile = deletes.referencedDataFile();
    if (dataFile == null) {
      return readRows(deletes, RowFilter.NONE, null);
    }
    return Map.of(
        dataFile, deletes.isDeletionVector() ? readVector(deletes) : readPositions(deletes));
  }

  private PositionSet readVector(DataFile vector) {
    try {
      return VectorFiles.read(table.storage(), vector);
    } catch (RuntimeException failure) {
      throw FileErrors.cannotRead(table, vector, failure);
    }
  }

  private PositionSet readPositions(DataFile deletes) {
    PositionSet positions = new PositionSet();
    try (FileReader reader = open(deletes, POSITIONS, RowFilter.NONE)) {
      for (int count = reader.next(); count > 0; count = reader.next()) {
        ColumnVector column = reader.columns()[0];
        for (int row = 0; row < count; row++) {
          positions.add(column.getLong(row));
        }
      }
    }
    return positions;
  }

  /** With {@code wanted}, only the positions of that data file are kept. */
  private Map<String, PositionSet> readRows(
      DataFile deletes, RowFilter filter, @Nullable String wanted) {
    Map<String, PositionSet> byDataFile = new HashMap<>();
    UTF8String lastPath = null;
    PositionSet positions = null;
    try (FileReader reader = open(deletes, PATHS_AND_POSITIONS, filter)) {
      for (int count = reader.next(); count > 0; count = reader.next()) {
        ColumnVector[] columns = reader.columns();
        for (int row = 0; row < count; row++) {
          UTF8String path = columns[0].getUTF8String(row);
          if (!path.equals(lastPath)) {
            lastPath = path.copy();
            String dataFile = path.toString();
            positions =
                wanted == null || wanted.equals(dataFile)
                    ? byDataFile.computeIfAbsent(dataFile, unused -> new PositionSet())
                    : null;
          }
          if (positions != null) {
            positions.add(columns[1].getLong(row));
          }
        }
      }
    }
    return byDataFile;
  }

  private FileReader open(DataFile deletes, Schema columns, RowFilter filter) {
    return new FileReader(FileRead.whole(table, deletes, columns, filter, counters));
  }

  private static RowFilter only(String dataFile) {
    Expression.Term path = Expression.Term.column(PATH.id(), PATH.name(), PATH.type());
    return RowFilter.compile(new Expression.Comparison(path, Expression.Operator.EQUAL, dataFile));
  }
}
