package dev.serac.parquet;

import dev.serac.format.Bytes;
import dev.serac.format.ColumnMetrics;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Metrics;
import dev.serac.format.NameMapping;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.format.properties.MetricsMode;
import dev.serac.format.properties.MetricsModes;
import dev.serac.parquet.column.Physical;
import dev.serac.parquet.column.ValueStats;
import dev.serac.parquet.select.ParquetFile;
import dev.serac.parquet.select.RowGroup;
import dev.serac.parquet.select.StoredColumn;
import dev.serac.parquet.select.StoredColumns;
import dev.serac.parquet.select.StoredValues;
import dev.serac.storage.Storage;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.jspecify.annotations.Nullable;

/**
 * Describes a Parquet file of any writer from its footer alone. What the footer does not prove is
 * left out: the count of NaN always, and bounds wherever one row group lacks them.
 */
public final class FooterMetrics {
  private final List<RowGroup> groups;
  private final MetricsModes modes;
  private final Map<Integer, ColumnMetrics> columns = new HashMap<>();

  private FooterMetrics(List<RowGroup> groups, MetricsModes modes) {
    this.groups = groups;
    this.modes = modes;
  }

  /**
   * The file with its record count, metrics and split offsets filled in.
   *
   * @param file with its location and length
   * @param mapping finds the columns that have no field id
   */
  public static DataFile describe(
      Storage storage, DataFile file, Schema schema, MetricsModes modes, NameMapping mapping) {
    // Outside a table a file may be overwritten, so its footer must not come from the cache.
    try (ParquetFile parquet = ParquetFile.open(storage, UUID.randomUUID().toString(), file)) {
      return describe(parquet, file, schema, modes, mapping);
    } catch (IOException e) {
      throw ParquetErrors.damaged(file.location(), e);
    }
  }

  /** The same, for a file that is already open. */
  public static DataFile describe(
      ParquetFile parquet, DataFile file, Schema schema, MetricsModes modes, NameMapping mapping)
      throws IOException {
    List<RowGroup> groups = parquet.rowGroups();
    FooterMetrics metrics = new FooterMetrics(groups, modes);
    metrics.addChildren(
        schema.asStruct(), StoredColumns.of(parquet.metadata().getSchema(), mapping, schema));
    return file.toBuilder()
        .recordCount(groups.stream().mapToLong(RowGroup::rowCount).sum())
        .metrics(new Metrics(metrics.columns))
        .splitOffsets(groups.stream().map(RowGroup::start).sorted().toList())
        .build();
  }

  private void addChildren(Type parent, StoredColumn stored) {
    List<Field> fields = parent.fields();
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      if (parent.kind() == Type.Kind.STRUCT) {
        stored.field(field).ifPresent(child -> add(field, child));
      } else if (i < stored.children().size()) {
        add(field, stored.children().get(i));
      }
    }
  }

  private void add(Field field, StoredColumn stored) {
    MetricsMode mode = modes.forField(field.id());
    if (field.type().isNested()) {
      addChildren(field.type(), stored);
    } else if (stored.shape() == StoredColumn.Shape.LEAF && mode.hasCounts()) {
      columns.put(field.id(), FieldMetrics.under(mode, field.type(), ofLeaf(field.type(), stored)));
    }
  }

  private ColumnMetrics ofLeaf(Type type, StoredColumn stored) {
    List<ColumnChunkMetaData> chunks =
        groups.stream().map(group -> group.chunk(stored.descriptor())).toList();
    long size = chunks.stream().mapToLong(ColumnChunkMetaData::getTotalSize).sum();
    if (stored.place().repetitionLevel() > 0) {
      return FieldMetrics.sizeOnly(size);
    }
    Physical physical = Physical.of(stored.descriptor().getPrimitiveType());
    boolean nullsKnown = true;
    boolean boundsKnown = StoredValues.of(stored, type).isPresent();
    ValueStats total = ValueStats.EMPTY;
    for (ColumnChunkMetaData chunk : chunks) {
      Statistics<?> stats = chunk.getStatistics();
      nullsKnown &= stats.isNumNullsSet();
      boundsKnown &= stats.hasNonNullValue() || stats.getNumNulls() == chunk.getValueCount();
      ValueStats part =
          boundsKnown && stats.hasNonNullValue()
              ? new ValueStats(0, 0, stats.getMinBytes(), stats.getMaxBytes())
              : ValueStats.EMPTY;
      total = total.merge(part.withNulls(stats.getNumNulls()), physical);
    }
    return new ColumnMetrics(
        size,
        chunks.stream().mapToLong(ColumnChunkMetaData::getValueCount).sum(),
        nullsKnown ? Long.valueOf(total.nulls()) : null,
        null,
        boundsKnown ? bound(type, physical, total.min()) : null,
        boundsKnown ? bound(type, physical, total.max()) : null);
  }

  /** The file may hold a narrower type than the table. */
  private static @Nullable Bytes bound(Type type, Physical physical, byte @Nullable [] value) {
    Bytes bound = FieldMetrics.bound(type, physical, value);
    return bound != null && physical.isNumber()
        ? Values.toBytes(type, Values.fromBytes(type, bound))
        : bound;
  }
}
