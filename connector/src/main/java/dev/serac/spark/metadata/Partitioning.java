package dev.serac.spark.metadata;

import com.google.common.collect.Iterables;
import dev.serac.expression.Bounds;
import dev.serac.expression.Ranges;
import dev.serac.expression.ValueRange;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Partition;
import dev.serac.format.PartitionSpec;
import dev.serac.format.TableMetadata;
import dev.serac.format.Type;
import dev.serac.format.manifest.ManifestFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The column {@code partition}, which has the fields of all of a table's specs. */
public record Partitioning(Type.Struct type, Map<Integer, PartitionSpec> specs)
    implements Serializable {
  /** Only for filters. The ids of partition fields are never negative. */
  static final Field SPEC_ID = Field.optional(-1, "spec_id", Type.INT);

  static final Field CONTENT = Field.optional(-2, "content", Type.INT);

  private static final int PARTITION_ID = -3;

  public static Partitioning of(TableMetadata table) {
    return new Partitioning(table.unifiedPartitionType(), new HashMap<>(table.specs()));
  }

  /** A table that was never partitioned has no such column. */
  boolean isEmpty() {
    return type.fields().isEmpty();
  }

  /** A file's values for all fields; null for those that its spec lacks. */
  public Partition valuesOf(DataFile file) {
    return Partition.of(type.fields().stream().map(field -> valueOf(file, field.id())).toArray());
  }

  <S> Column<S> column(Function<S, Partition> values) {
    List<Column<Partition>> fields = new ArrayList<>();
    for (Field field : type.fields()) {
      int position = fields.size();
      fields.add(
          Column.optional(field.name(), field.type(), partition -> partition.value(position)));
    }
    return Column.struct("partition", values, fields).notNull();
  }

  Field field() {
    return Field.optional(PARTITION_ID, "partition", type);
  }

  /** What a manifest list says of the partitions, the spec id and the content of its files. */
  Ranges rangesOf(ManifestFile manifest) {
    return fieldId -> {
      if (fieldId == SPEC_ID.id()) {
        return ValueRange.of(manifest.specId());
      }
      if (fieldId == CONTENT.id()) {
        return manifest.isData() ? ValueRange.of(0) : ValueRange.between(1, 2, false, false);
      }
      for (Field field : type.fields()) {
        if (field.id() == fieldId) {
          return summarized(manifest, field);
        }
      }
      return ValueRange.UNKNOWN;
    };
  }

  Ranges rangesOf(DataFile file) {
    return fieldId -> fieldId < 0 ? ValueRange.UNKNOWN : ValueRange.of(valueOf(file, fieldId));
  }

  PartitionSpec spec(int specId) {
    return Objects.requireNonNull(specs.get(specId), () -> "The table has no spec " + specId);
  }

  private ValueRange summarized(ManifestFile manifest, Field field) {
    int position = positionOf(manifest.specId(), field.id());
    if (position < 0) {
      return ValueRange.ALL_NULL;
    }
    return manifest.partitions().size() == spec(manifest.specId()).fields().size()
        ? Bounds.ofSummary(manifest.partitions().get(position), field.type())
        : ValueRange.UNKNOWN;
  }

  private @Nullable Object valueOf(DataFile file, int fieldId) {
    int position = positionOf(file.specId(), fieldId);
    return position < 0 ? null : file.partition().value(position);
  }

  private int positionOf(int specId, int fieldId) {
    return Iterables.indexOf(spec(specId).fields(), field -> field.fieldId() == fieldId);
  }
}
