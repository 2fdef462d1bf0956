package dev.serac.spark.read.task;

import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import dev.serac.spark.read.vector.ConstantVector;
import dev.serac.spark.read.vector.NestedViews;
import dev.serac.spark.read.vector.RowSelection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/** A projection's vectors, made of those that were read from a file and of metadata columns. */
final class OutputColumns {
  private static final Set<Integer> NEVER_STORED =
      Set.of(
          ReservedFields.FILE.id(),
          ReservedFields.POSITION.id(),
          ReservedFields.DELETED.id(),
          ReservedFields.SPEC_ID.id(),
          ReservedFields.PARTITION_ID);

  private final ManifestEntry entry;
  private final PartitionSpec spec;
  private final long[] positions;
  private final ColumnVector[] vectors;
  private final List<IntConsumer> refills = new ArrayList<>();
  private @Nullable OnHeapColumnVector deleted;

  /**
   * @param stored the schema of {@code read}, which begins with {@link #storedPart} of the
   *     projection
   * @param positions those of the file's current batch
   */
  OutputColumns(
      Schema projection,
      Schema stored,
      ColumnVector[] read,
      long[] positions,
      ManifestEntry entry,
      PartitionSpec spec) {
    this.entry = entry;
    this.spec = spec;
    this.positions = positions;
    this.vectors = new ColumnVector[projection.columns().size()];
    int next = 0;
    for (int i = 0; i < vectors.length; i++) {
      Field field = projection.columns().get(i);
      if (NEVER_STORED.contains(field.id())) {
        vectors[i] = metadataColumn(field);
      } else {
        Type readType = stored.columns().get(next).type();
        vectors[i] = inherited(field, trimmed(field.type(), readType, read[next++]));
      }
    }
  }

  /** The columns of a projection that a data file can hold. */
  static Schema storedPart(Schema projection) {
    return Schema.of(
        projection.columns().stream().filter(field -> !NEVER_STORED.contains(field.id())).toList());
  }

  ColumnVector[] vectors() {
    return vectors;
  }

  /** Whether deleted rows are to be marked instead of dropped. */
  boolean showsDeletedRows() {
    return deleted != null;
  }

  void refill(int rowCount) {
    refills.forEach(refill -> refill.accept(rowCount));
  }

  void markAllDeletedBut(RowSelection live, int rowCount) {
    if (deleted != null) {
      deleted.putBooleans(0, rowCount, true);
      for (int i = 0; i < live.size(); i++) {
        deleted.putBoolean(live.rows()[i], false);
      }
    }
  }

  private ColumnVector metadataColumn(Field field) {
    DataFile file = entry.file();
    if (field.id() == ReservedFields.POSITION.id()) {
      OnHeapColumnVector vector = new OnHeapColumnVector(positions.length, DataTypes.LongType);
      refills.add(rowCount -> vector.putLongs(0, rowCount, positions, 0));
      return vector;
    }
    if (field.id() == ReservedFields.DELETED.id()) {
      deleted = new OnHeapColumnVector(positions.length, DataTypes.BooleanType);
      return deleted;
    }
    if (field.id() == ReservedFields.PARTITION_ID) {
      return constant(field, partitionValues(field));
    }
    return constant(
        field, field.id() == ReservedFields.FILE.id() ? file.location() : file.specId());
  }

  /** Fields of other specs are null. A table that never had partitions has no struct at all. */
  private @Nullable Map<Integer, @Nullable Object> partitionValues(Field partition) {
    if (partition.type().fields().isEmpty() && spec.fields().isEmpty()) {
      return null;
    }
    Map<Integer, @Nullable Object> values = new HashMap<>();
    for (int i = 0; i < spec.fields().size(); i++) {
      PartitionField field = spec.fields().get(i);
      values.put(field.fieldId(), entry.file().partition().value(i));
    }
    return values;
  }

  /** A row that does not store its lineage inherits it from its file. */
  private ColumnVector inherited(Field field, ColumnVector stored) {
    Long firstRowId = entry.file().firstRowId();
    boolean isRowId = field.id() == ReservedFields.ROW_ID.id();
    if (firstRowId == null
        || !(isRowId || field.id() == ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER.id())) {
      return stored;
    }
    IntToLongFunction fallback =
        isRowId ? row -> firstRowId + positions[row] : row -> entry.dataSequenceNumber();
    OnHeapColumnVector vector = new OnHeapColumnVector(positions.length, DataTypes.LongType);
    refills.add(
        rowCount -> {
          for (int row = 0; row < rowCount; row++) {
            vector.putLong(
                row, stored.isNullAt(row) ? fallback.applyAsLong(row) : stored.getLong(row));
          }
        });
    return vector;
  }

  /** Hides the fields at the end of a struct that were read only for a filter or for deletes. */
  private static ColumnVector trimmed(Type wanted, Type read, ColumnVector vector) {
    if (wanted.kind() != Type.Kind.STRUCT || wanted.equals(read)) {
      return vector;
    }
    List<ColumnVector> fields = new ArrayList<>();
    for (int i = 0; i < wanted.fields().size(); i++) {
      fields.add(
          trimmed(wanted.fields().get(i).type(), read.fields().get(i).type(), vector.getChild(i)));
    }
    return NestedViews.struct(SparkTypes.toSpark(wanted), vector, fields);
  }

  private static ColumnVector constant(Field field, @Nullable Object value) {
    return ConstantVector.of(
        SparkTypes.toSpark(field.type()), SparkValues.toSpark(field.type(), value));
  }
}
