package dev.serac.commit.drop;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.Table;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.ManifestStore;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Drops a table and deletes the files that it refers to. */
public final class Purge {
  private static final Logger LOG = LoggerFactory.getLogger(Purge.class);

  private final Table table;
  private final ManifestStore store;

  private Purge(Table table) {
    this.table = table;
    this.store = new ManifestStore(table);
  }

  /** Returns whether the table was still there. */
  public static boolean drop(Catalog catalog, Table table) {
    SharedFiles.requireSoleOwner(catalog, table, "purge");
    List<String> left = new ArrayList<>();
    boolean dropped =
        catalog.purgeTable(table.name(), () -> left.addAll(new Purge(table).deleteFiles()));
    if (!left.isEmpty()) {
      throw DropErrors.filesLeft(table, left);
    }
    return dropped;
  }

  /** Returns what could not be deleted. Only a few manifests' files are in memory at a time. */
  private List<String> deleteFiles() {
    Map<String, ManifestFile> manifests = new LinkedHashMap<>();
    for (Snapshot snapshot : table.metadata().snapshots().values()) {
      unlessLost(() -> store.manifests(snapshot)).forEach(m -> manifests.put(m.location(), m));
    }
    List<String> left = new ArrayList<>();
    store.inParallel(List.copyOf(manifests.values()), this::deleteContent).forEach(left::addAll);
    left.addAll(table.storage().delete(manifests.keySet()));
    left.addAll(table.storage().delete(metadataFiles()));
    return left;
  }

  private List<String> deleteContent(ManifestFile manifest) {
    return table
        .storage()
        .delete(
            unlessLost(() -> store.entries(manifest, MetricsProjection.none())).stream()
                .filter(entry -> entry.isLive())
                .map(entry -> entry.file().location())
                .distinct()
                .toList());
  }

  private List<String> metadataFiles() {
    TableMetadata metadata = table.metadata();
    List<String> files = new ArrayList<>();
    for (Snapshot snapshot : metadata.snapshots().values()) {
      if (snapshot.manifestList() != null) {
        files.add(snapshot.manifestList());
      }
    }
    metadata.statistics().forEach(file -> files.add(file.location()));
    metadata.partitionStatistics().forEach(file -> files.add(file.location()));
    metadata.metadataLog().forEach(entry -> files.add(entry.location()));
    if (table.metadataLocation() != null) {
      files.add(table.metadataLocation());
    }
    return files;
  }

  /** Damage is a common reason to purge a table, so it must not stop the purge. */
  private <T> List<T> unlessLost(Supplier<List<T>> read) {
    try {
      return read.get();
    } catch (SeracException e) {
      if (e.code() != ErrorCode.FILE_NOT_FOUND && e.code() != ErrorCode.FILE_DAMAGED) {
        throw e;
      }
      LOG.warn("Some files of the purged table {} may be left: {}", table, e.getMessage());
      return List.of();
    }
  }
}
