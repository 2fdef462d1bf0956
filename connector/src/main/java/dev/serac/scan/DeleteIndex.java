package dev.serac.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.serac.catalog.Table;
import dev.serac.expression.Bounds;
import dev.serac.expression.FileMatcher;
import dev.serac.expression.ValueRange;
import dev.serac.format.Bytes;
import dev.serac.format.ColumnMetrics;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Partition;
import dev.serac.format.ReservedFields;
import dev.serac.format.TableMetadata;
import dev.serac.format.Type;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the delete files and deletion vectors that apply to a data file. It is immutable. */
public final class DeleteIndex {
  private record Scope(int specId, Partition partition) {}

  private static final int PATH_ID = ReservedFields.DELETE_FILE_PATH.id();

  private final Map<String, List<ManifestEntry>> byDataFile = new HashMap<>();
  private final Map<Scope, List<ManifestEntry>> byPartition = new HashMap<>();
  private final List<ManifestEntry> global = new ArrayList<>();
  private final Map<Integer, Type> keyTypes = new HashMap<>();

  /**
   * The entries need the bounds of {@code file_path} and of equality keys to be matched tightly.
   */
  public static DeleteIndex of(TableMetadata table, Collection<ManifestEntry> deletes) {
    return new DeleteIndex(table, deletes);
  }

  /**
   * Indexes the deletes of every partition that might match. The filter never drops a delete file
   * by its metrics: a data file that is found may be rewritten whole, with rows that do not match.
   */
  public static DeleteIndex load(
      Table table, List<ManifestFile> manifests, FileMatcher partitions) {
    ManifestStore store = new ManifestStore(table);
    List<ManifestFile> wanted =
        manifests.stream()
            .filter(m -> !m.isData() && m.mayHaveLiveFiles() && partitions.mightMatch(m))
            .toList();
    List<List<ManifestEntry>> found =
        store.inParallel(
            wanted,
            manifest ->
                store
                    .liveDeletes(manifest)
                    .filter(entry -> partitions.partitionMightMatch(entry.file()))
                    .toList());
    return of(table.metadata(), found.stream().flatMap(List::stream).toList());
  }

  private DeleteIndex(TableMetadata table, Collection<ManifestEntry> deletes) {
    List<ManifestEntry> newestFirst = new ArrayList<>(deletes);
    newestFirst.removeIf(entry -> !entry.isLive());
    newestFirst.sort(Comparator.comparingLong(ManifestEntry::dataSequenceNumber).reversed());
    for (ManifestEntry entry : newestFirst) {
      DataFile file = entry.file();
      Optional<String> referenced = referencedDataFile(file);
      boolean isEquality = file.content() == DataFile.Content.EQUALITY_DELETES;
      for (int id : file.equalityIds()) {
        keyTypes.computeIfAbsent(
            id, key -> table.latestField(key).map(Field::type).orElse(Type.UNKNOWN));
      }
      if (referenced.isPresent()) {
        byDataFile.computeIfAbsent(referenced.get(), unused -> new ArrayList<>(1)).add(entry);
      } else if (isEquality && table.spec(file.specId()).isUnpartitioned()) {
        global.add(entry);
      } else {
        byPartition.computeIfAbsent(scopeOf(file), unused -> new ArrayList<>()).add(entry);
      }
    }
  }

  /** The one data file that position deletes are for, if they name it or their bounds prove it. */
  public static Optional<String> referencedDataFile(DataFile deletes) {
    if (deletes.content() != DataFile.Content.POSITION_DELETES) {
      return Optional.empty();
    }
    if (deletes.referencedDataFile() != null) {
      return Optional.of(deletes.referencedDataFile());
    }
    ColumnMetrics paths = deletes.metrics().column(PATH_ID);
    return Optional.ofNullable(paths.lowerBound())
        .filter(lower -> lower.equals(paths.upperBound()))
        .map(path -> new String(path.array(), UTF_8));
  }

  public boolean isEmpty() {
    return byDataFile.isEmpty() && byPartition.isEmpty() && global.isEmpty();
  }

  /** With these metrics, a data file is spared the equality deletes that cannot touch it. */
  public MetricsProjection dataMetrics() {
    return MetricsProjection.of(keyTypes.keySet());
  }

  /** Has at most one deletion vector, and then no other position deletes. */
  public List<ManifestEntry> deletesFor(ManifestEntry data) {
    if (isEmpty()) {
      return List.of();
    }
    List<ManifestEntry> found = new ArrayList<>();
    collect(byDataFile.getOrDefault(data.file().location(), List.of()), data, found);
    collect(byPartition.getOrDefault(scopeOf(data.file()), List.of()), data, found);
    collect(global, data, found);
    List<DataFile> vectors =
        found.stream().map(ManifestEntry::file).filter(DataFile::isDeletionVector).toList();
    if (vectors.size() > 1) {
      throw ScanErrors.severalVectors(
          data.file().location(), vectors.get(1).location(), vectors.get(0).location());
    }
    if (!vectors.isEmpty()) {
      // A vector holds all the positions of the delete files that came before it.
      found.removeIf(
          entry ->
              entry.file().content() == DataFile.Content.POSITION_DELETES
                  && !entry.file().isDeletionVector());
    }
    return found;
  }

  private void collect(
      List<ManifestEntry> newestFirst, ManifestEntry data, List<ManifestEntry> found) {
    for (ManifestEntry delete : newestFirst) {
      if (delete.dataSequenceNumber() < data.dataSequenceNumber()) {
        return;
      }
      // Equality deletes must be strictly newer, or an upsert would delete the row that it wrote.
      boolean applies =
          delete.file().content() == DataFile.Content.POSITION_DELETES
              ? mayName(delete.file(), data.file())
              : delete.dataSequenceNumber() > data.dataSequenceNumber()
                  && keysMayMeet(delete.file(), data.file());
      if (applies) {
        found.add(delete);
      }
    }
  }

  private static boolean mayName(DataFile deletes, DataFile data) {
    ColumnMetrics paths = deletes.metrics().column(PATH_ID);
    if (deletes.referencedDataFile() != null
        || paths.lowerBound() == null
        || paths.upperBound() == null) {
      return true;
    }
    Bytes path = Bytes.wrap(data.location().getBytes(UTF_8));
    return paths.lowerBound().compareTo(path) <= 0 && path.compareTo(paths.upperBound()) <= 0;
  }

  private boolean keysMayMeet(DataFile deletes, DataFile data) {
    for (int id : deletes.equalityIds()) {
      Type type = keyTypes.getOrDefault(id, Type.UNKNOWN);
      ValueRange keys = Bounds.ofMetrics(deletes, id, type);
      if (!keys.mayShareValue(Bounds.ofMetrics(data, id, type), Bounds.order(type))) {
        return false;
      }
    }
    return true;
  }

  private static Scope scopeOf(DataFile file) {
    return new Scope(file.specId(), file.partition());
  }
}
