package dev.serac.spark.metadata;

import dev.serac.expression.Expression;
import dev.serac.expression.Matcher;
import dev.serac.format.Schema;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.ManifestFile.Content;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.ManifestStore;
import dev.serac.spark.session.OpenTable;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** A row for each entry of some manifests: {@code entries}, {@code files} and their variants. */
record FileListing(OpenTable table, Reach reach, Set<Content> contents, FileColumns columns)
    implements Listing.Distributed {
  static Listing files(OpenTable table, Reach reach, Set<Content> contents) {
    return new FileListing(table, reach, contents, columnsOf(table, /* isEntries= */ false));
  }

  /** Unlike {@link #files}, also shows the entries that mark a file as deleted. */
  static Listing entries(OpenTable table, Reach reach) {
    return new FileListing(
        table, reach, EnumSet.allOf(Content.class), columnsOf(table, /* isEntries= */ true));
  }

  private static FileColumns columnsOf(OpenTable table, boolean isEntries) {
    return new FileColumns(table.metadata().schema(), Partitioning.of(table.metadata()), isEntries);
  }

  @Override
  public StructType schema() {
    return Column.schema(columns.columns());
  }

  @Override
  public Schema prunable() {
    return columns.prunable();
  }

  @Override
  public List<Split> splits(Expression filter, StructType wanted) {
    Matcher matcher = new Matcher(filter);
    List<ManifestFile> manifests =
        reach.manifests(table).stream()
            .filter(manifest -> contents.contains(manifest.content()))
            .filter(manifest -> columns.isEntries() || manifest.mayHaveLiveFiles())
            .filter(manifest -> matcher.mightMatch(columns.partitioning().rangesOf(manifest)))
            .toList();
    ManifestStore store = new ManifestStore(table.table());
    return Split.pack(manifests, ManifestFile::lengthBytes).stream()
        .<Split>map(group -> new Manifests(store, group, columns))
        .toList();
  }

  private record Manifests(ManifestStore store, List<ManifestFile> manifests, FileColumns columns)
      implements Split {
    @Override
    public List<Supplier<Stream<InternalRow>>> parts(StructType wanted) {
      Function<ManifestEntry, InternalRow> toRow = Column.project(columns.columns(), wanted);
      MetricsProjection metrics = columns.metricsFor(wanted);
      return Split.eachOf(
          manifests,
          manifest ->
              store
                  .streamEntries(manifest, metrics)
                  .filter(entry -> columns.isEntries() || entry.isLive())
                  .map(toRow));
    }
  }
}
