package dev.serac.spark.metadata;

import dev.serac.expression.Expression;
import dev.serac.expression.Matcher;
import dev.serac.format.Partition;
import dev.serac.format.Schema;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.ManifestStore;
import dev.serac.spark.session.OpenTable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** The table {@code partitions}. One task adds it up, and holds a row for each partition. */
record PartitionListing(OpenTable table) implements Listing.Distributed {
  @Override
  public StructType schema() {
    return Column.schema(PartitionTotals.columns(Partitioning.of(table.metadata())));
  }

  /** Not by {@code spec_id}: files of several specs can add up to one row. */
  @Override
  public Schema prunable() {
    return Schema.of(Partitioning.of(table.metadata()).field());
  }

  @Override
  public List<Split> splits(Expression filter, StructType wanted) {
    Partitioning partitioning = Partitioning.of(table.metadata());
    Matcher matcher = new Matcher(filter);
    List<ManifestFile> manifests =
        Reach.SNAPSHOT.manifests(table).stream()
            .filter(m -> m.mayHaveLiveFiles() && matcher.mightMatch(partitioning.rangesOf(m)))
            .toList();
    Map<Long, Long> commitMillis = new HashMap<>();
    table.metadata().snapshots().forEach((id, s) -> commitMillis.put(id, s.timestampMillis()));
    return List.of(
        new Totals(new ManifestStore(table.table()), partitioning, manifests, commitMillis));
  }

  private record Totals(
      ManifestStore store,
      Partitioning partitioning,
      List<ManifestFile> manifests,
      Map<Long, Long> commitMillis)
      implements Split {
    @Override
    public List<Supplier<Stream<InternalRow>>> parts(StructType wanted) {
      return List.of(
          () ->
              addUp().values().stream()
                  .map(Column.project(PartitionTotals.columns(partitioning), wanted)));
    }

    private Map<Partition, PartitionTotals> addUp() {
      Map<Partition, PartitionTotals> totals = new LinkedHashMap<>();
      store.inParallel(
          manifests,
          manifest -> {
            Stream<ManifestEntry> entries = store.streamEntries(manifest, MetricsProjection.none());
            synchronized (totals) {
              entries.filter(ManifestEntry::isLive).forEach(entry -> add(entry, totals));
            }
            return manifest;
          });
      return totals;
    }

    private void add(ManifestEntry entry, Map<Partition, PartitionTotals> totals) {
      totals
          .computeIfAbsent(
              partitioning.valuesOf(entry.file()),
              partition -> new PartitionTotals(partition, entry.file().specId()))
          .add(entry, commitMillis.get(entry.snapshotId()));
    }
  }
}
