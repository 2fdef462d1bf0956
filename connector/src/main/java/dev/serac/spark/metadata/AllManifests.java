package dev.serac.spark.metadata;

import dev.serac.expression.Expression;
import dev.serac.expression.Matcher;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.format.Type;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.scan.ManifestStore;
import dev.serac.spark.session.OpenTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** The table {@code all_manifests}: a row for each manifest of each snapshot. */
record AllManifests(OpenTable table) implements Listing.Distributed {
  private record Listed(Snapshot snapshot, ManifestFile manifest) {}

  private static final Field SNAPSHOT_ID = Field.required(1, "reference_snapshot_id", Type.LONG);

  @Override
  public Reach reach() {
    return Reach.ALL_SNAPSHOTS;
  }

  @Override
  public StructType schema() {
    return Column.schema(
        columns(new ManifestStore(table.table()), Partitioning.of(table.metadata())));
  }

  @Override
  public Schema prunable() {
    return Schema.of(SNAPSHOT_ID);
  }

  @Override
  public List<Split> splits(Expression filter, StructType wanted) {
    Matcher matcher = new Matcher(filter);
    List<Snapshot> snapshots =
        table.metadata().snapshots().values().stream()
            .filter(snapshot -> matcher.matches(fieldId -> snapshot.snapshotId()))
            .toList();
    ManifestStore store = new ManifestStore(table.table());
    Partitioning partitioning = Partitioning.of(table.metadata());
    return Split.pack(snapshots, snapshot -> 0).stream()
        .<Split>map(group -> new Snapshots(store, partitioning, group))
        .toList();
  }

  private static List<Column<Listed>> columns(ManifestStore store, Partitioning partitioning) {
    List<Column<Listed>> columns = new ArrayList<>();
    ManifestListing.columns(store, partitioning)
        .forEach(column -> columns.add(column.within(Listed::manifest)));
    columns.add(
        Column.required(SNAPSHOT_ID.name(), Type.LONG, listed -> listed.snapshot().snapshotId()));
    columns.add(
        Column.optional("key_metadata", Type.BINARY, listed -> listed.manifest().keyMetadata()));
    return columns;
  }

  private record Snapshots(ManifestStore store, Partitioning partitioning, List<Snapshot> snapshots)
      implements Split {
    @Override
    public List<Supplier<Stream<InternalRow>>> parts(StructType wanted) {
      Function<Listed, InternalRow> toRow = Column.project(columns(store, partitioning), wanted);
      return Split.eachOf(
          snapshots,
          snapshot ->
              store.manifests(snapshot).stream().map(m -> toRow.apply(new Listed(snapshot, m))));
    }
  }
}
