package dev.serac.commit.simulation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.serac.format.ColumnMetrics;
import dev.serac.format.DataFile;
import dev.serac.format.DataFile.Content;
import dev.serac.format.FileFormat;
import dev.serac.format.Metrics;
import dev.serac.format.Partition;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.FileTask;
import dev.serac.scan.VectorFiles;
import dev.serac.storage.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Stands in for Spark's readers and writers. Deletion vectors are real; a Parquet file is an empty
 * one in the store, whose content is kept here and given out only while that file can be read.
 */
final class RowFiles {
  private final Storage storage;
  private final String folder;
  private final Map<String, List<Row>> rows = new HashMap<>();
  private final Map<String, Map<String, PositionSet>> positions = new HashMap<>();
  private int named;

  RowFiles(Storage storage, String folder) {
    this.storage = storage;
    this.folder = folder;
  }

  /** A file for each partition, of data or of deletes by key. */
  List<DataFile> write(Content content, List<Row> all) {
    List<DataFile> files = new ArrayList<>();
    for (List<Row> own :
        all.stream().collect(groupingBy(Row::part, TreeMap::new, toList())).values()) {
      DataFile file =
          store(content, Partition.of(own.get(0).part()), own.size())
              .metrics(boundsOf(own))
              .equalityIds(content == Content.DATA ? List.of() : List.of(1))
              .build();
      rows.put(file.location(), own);
      files.add(file);
    }
    return files;
  }

  /** For data files of one partition. A file for just one of them says so. */
  DataFile writePositions(List<VectorFiles.Vector> masks) {
    DataFile first = masks.get(0).dataFile();
    long count = masks.stream().mapToLong(mask -> mask.positions().cardinality()).sum();
    DataFile file =
        store(Content.POSITION_DELETES, first.partition(), count)
            .referencedDataFile(masks.size() == 1 ? first.location() : null)
            .build();
    Map<String, PositionSet> byFile = new HashMap<>();
    masks.forEach(mask -> byFile.put(mask.dataFile().location(), mask.positions()));
    positions.put(file.location(), byFile);
    return file;
  }

  List<DataFile> writeVectors(List<VectorFiles.Vector> masks) {
    return VectorFiles.write(storage, folder + "/" + ++named + ".puffin", masks);
  }

  PositionSet deletedPositions(FileTask task) {
    PositionSet deleted = new PositionSet();
    for (ManifestEntry entry : task.deletes()) {
      DataFile file = entry.file();
      if (file.isDeletionVector()) {
        deleted.addAll(VectorFiles.read(storage, file));
      } else if (file.content() == Content.POSITION_DELETES) {
        storage.readAll(file.location());
        deleted.addAll(
            positions.get(file.location()).getOrDefault(task.file().location(), PositionSet.of()));
      }
    }
    return deleted;
  }

  /** By position. */
  Map<Integer, Row> liveRows(FileTask task) {
    PositionSet deleted = deletedPositions(task);
    List<Integer> deletedKeys =
        task.deletes().stream()
            .filter(entry -> entry.file().content() == Content.EQUALITY_DELETES)
            .flatMap(entry -> read(entry.file()).stream())
            .map(Row::id)
            .toList();
    List<Row> all = read(task.file());
    Map<Integer, Row> live = new LinkedHashMap<>();
    for (int position = 0; position < all.size(); position++) {
      if (!deleted.contains(position) && !deletedKeys.contains(all.get(position).id())) {
        live.put(position, all.get(position));
      }
    }
    return live;
  }

  List<Row> liveRows(List<FileTask> tasks) {
    return Row.sorted(tasks.stream().flatMap(task -> liveRows(task).values().stream()).toList());
  }

  private List<Row> read(DataFile file) {
    storage.readAll(file.location());
    return rows.get(file.location());
  }

  private DataFile.Builder store(Content content, Partition partition, long count) {
    String location = folder + "/" + ++named + ".parquet";
    storage.write(location, new byte[0]);
    return DataFile.builder(content, location, FileFormat.PARQUET)
        .partition(0, partition)
        .recordCount(count)
        .fileSizeBytes(1);
  }

  private static Metrics boundsOf(List<Row> rows) {
    IntSummaryStatistics ids = rows.stream().mapToInt(Row::id).summaryStatistics();
    return new Metrics(
        Map.of(
            1,
            new ColumnMetrics(
                null,
                ids.getCount(),
                0L,
                null,
                Values.toBytes(Type.INT, ids.getMin()),
                Values.toBytes(Type.INT, ids.getMax()))));
  }
}
