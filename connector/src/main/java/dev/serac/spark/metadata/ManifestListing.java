package dev.serac.spark.metadata;

import static dev.serac.spark.metadata.Column.optional;
import static dev.serac.spark.metadata.Column.required;

import dev.serac.expression.Bounds;
import dev.serac.format.Bytes;
import dev.serac.format.Field;
import dev.serac.format.PartitionField;
import dev.serac.format.PartitionPaths;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.ManifestFile.Content;
import dev.serac.format.manifest.ManifestFile.Counts;
import dev.serac.format.manifest.ManifestFile.FieldSummary;
import dev.serac.scan.ManifestStore;
import dev.serac.spark.session.OpenTable;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The table {@code manifests}, whose columns {@code all_manifests} shares. */
final class ManifestListing {
  private record Summary(FieldSummary stored, Transform transform, Type type) {
    @Nullable String text(@Nullable Bytes bound) {
      Object value = Bounds.decode(type, bound);
      return value == null ? null : PartitionPaths.text(transform, type, value);
    }
  }

  private static final List<Column<Summary>> SUMMARY =
      List.of(
          required("contains_null", Type.BOOLEAN, summary -> summary.stored().containsNull()),
          optional("contains_nan", Type.BOOLEAN, summary -> summary.stored().containsNan()),
          optional(
              "lower_bound", Type.STRING, summary -> summary.text(summary.stored().lowerBound())),
          optional(
              "upper_bound", Type.STRING, summary -> summary.text(summary.stored().upperBound())));

  private ManifestListing() {}

  static Listing ofSnapshot(OpenTable table) {
    return new LocalListing<>(
        () -> Reach.SNAPSHOT.manifests(table),
        columns(new ManifestStore(table.table()), Partitioning.of(table.metadata())));
  }

  static List<Column<ManifestFile>> columns(ManifestStore store, Partitioning partitioning) {
    return List.of(
        required("content", Type.INT, manifest -> manifest.content().ordinal()),
        required("path", Type.STRING, ManifestFile::location),
        required("length", Type.LONG, ManifestFile::lengthBytes),
        required("partition_spec_id", Type.INT, ManifestFile::specId),
        required("added_snapshot_id", Type.LONG, ManifestFile::addedSnapshotId),
        count("added_data_files_count", Content.DATA, Counts::addedFiles),
        count("existing_data_files_count", Content.DATA, Counts::existingFiles),
        count("deleted_data_files_count", Content.DATA, Counts::deletedFiles),
        count("added_delete_files_count", Content.DELETES, Counts::addedFiles),
        count("existing_delete_files_count", Content.DELETES, Counts::existingFiles),
        count("deleted_delete_files_count", Content.DELETES, Counts::deletedFiles),
        summaries(store, partitioning).notNull());
  }

  private static Column<ManifestFile> count(
      String name, Content content, ToIntFunction<Counts> count) {
    return required(
        name, Type.INT, m -> m.content() == content ? count.applyAsInt(m.knownCounts()) : 0);
  }

  private static Column<ManifestFile> summaries(ManifestStore store, Partitioning partitioning) {
    ArrayType type = new ArrayType(Column.schema(SUMMARY), false);
    return new Column<>(
        DataTypes.createStructField("partition_summaries", type, true),
        wanted -> {
          Function<Summary, InternalRow> toRow =
              Column.project(SUMMARY, (StructType) ((ArrayType) wanted).elementType());
          return manifest -> {
            List<PartitionField> fields = partitioning.spec(manifest.specId()).fields();
            List<Field> types = store.partitionType(manifest).fields();
            return new GenericArrayData(
                IntStream.range(0, Math.min(fields.size(), manifest.partitions().size()))
                    .mapToObj(
                        i ->
                            new Summary(
                                manifest.partitions().get(i),
                                fields.get(i).transform(),
                                types.get(i).type()))
                    .map(toRow)
                    .toArray());
          };
        });
  }
}
