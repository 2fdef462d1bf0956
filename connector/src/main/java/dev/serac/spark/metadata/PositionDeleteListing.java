package dev.serac.spark.metadata;

import dev.serac.expression.Expression;
import dev.serac.expression.Matcher;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.ManifestStore;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.read.ColumnPruning;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Version;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.StructType;

/** The table {@code position_deletes}: a row for each position in a delete file or a vector. */
record PositionDeleteListing(OpenTable table) implements Listing.Distributed {
  @Override
  public StructType schema() {
    return Column.schema(columns().columns());
  }

  @Override
  public Schema prunable() {
    return Schema.of(Partitioning.SPEC_ID, Partitioning.of(table.metadata()).field());
  }

  @Override
  public List<Split> splits(Expression filter, StructType wanted) {
    PositionDeleteColumns columns = columns();
    Partitioning partitioning = columns.partitioning();
    Matcher matcher = new Matcher(filter);
    ManifestStore store = new ManifestStore(table.table());
    List<ManifestFile> manifests =
        Reach.SNAPSHOT.manifests(table).stream()
            .filter(m -> !m.isData() && matcher.mightMatch(partitioning.rangesOf(m)))
            .toList();
    List<ManifestEntry> files =
        store.inParallel(manifests, m -> store.entries(m, MetricsProjection.none())).stream()
            .flatMap(List::stream)
            .filter(e -> e.isLive() && e.file().content() == DataFile.Content.POSITION_DELETES)
            .filter(e -> matcher.mightMatch(partitioning.rangesOf(e.file())))
            .toList();
    Schema stored = stored(wanted);
    TaskReaders readers = TaskReaders.of(table, stored);
    int rowFields =
        stored.field(ReservedFields.DELETE_ROW_ID).map(row -> row.type().fields().size()).orElse(0);
    return Split.pack(files, PositionDeleteListing::bytesOf).stream()
        .<Split>map(
            group -> new PositionDeleteSplit(table.storage(), readers, rowFields, columns, group))
        .toList();
  }

  private PositionDeleteColumns columns() {
    return new PositionDeleteColumns(
        SparkTypes.toSpark(table.metadata().schema()),
        Partitioning.of(table.metadata()),
        table.metadata().formatVersion() >= 3);
  }

  /** What to read from a delete file, which may hold any part of the deleted row or none. */
  private Schema stored(StructType wanted) {
    List<Field> fields =
        new ArrayList<>(List.of(ReservedFields.DELETE_FILE_PATH, ReservedFields.DELETE_POSITION));
    if (wanted.getFieldIndex(PositionDeleteColumns.ROW).isDefined()) {
      StructType row = (StructType) wanted.apply(PositionDeleteColumns.ROW).dataType();
      List<Field> parts =
          ColumnPruning.project(table.at(Version.MAIN), row).columns().stream()
              .map(field -> Field.optional(field.id(), field.name(), field.type()))
              .toList();
      fields.add(
          Field.optional(
              ReservedFields.DELETE_ROW_ID, PositionDeleteColumns.ROW, new Type.Struct(parts)));
    }
    return Schema.of(fields);
  }

  private static long bytesOf(ManifestEntry entry) {
    Long vectorBytes = entry.file().contentSizeBytes();
    return vectorBytes == null ? entry.file().fileSizeBytes() : vectorBytes;
  }
}
