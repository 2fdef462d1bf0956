package dev.serac.spark.read.file;

import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.PartitionField;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import dev.serac.spark.read.vector.ConstantVector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/** The values that all rows of a file share for fields that are not read from it. */
public final class Constants {
  private final DataFile file;
  private final Map<Integer, Integer> partitionPositionsBySourceId = new HashMap<>();

  public Constants(TableFiles table, DataFile file) {
    this.file = file;
    List<PartitionField> fields = file.isData() ? table.spec(file.specId()).fields() : List.of();
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).transform() == Transform.IDENTITY) {
        partitionPositionsBySourceId.put(fields.get(i).sourceId(), i);
      }
    }
  }

  /** Whether the file's partition gives the value, so that it need not be read even if stored. */
  public boolean isPartitionValue(Field field) {
    return partitionPositionsBySourceId.containsKey(field.id());
  }

  /** Whether a struct that the file lacks must exist all the same, to hold a partition value. */
  public boolean holdsPartitionValue(Field field) {
    return field.type().fields().stream()
        .anyMatch(f -> isPartitionValue(f) ? value(f) != null : holdsPartitionValue(f));
  }

  /** The partition's value, else the initial default, else null, in the form of a default. */
  public @Nullable Object value(Field field) {
    Integer position = partitionPositionsBySourceId.get(field.id());
    if (position != null) {
      return narrowed(field.type(), file.partition().value(position));
    }
    if (holdsPartitionValue(field)) {
      Map<Integer, @Nullable Object> struct = new HashMap<>();
      field.type().fields().forEach(child -> struct.put(child.id(), value(child)));
      return struct;
    }
    // To take a missing key for null would delete the wrong rows.
    boolean isKey = file.content() == DataFile.Content.EQUALITY_DELETES;
    if (isKey || (field.required() && field.initialDefault() == null)) {
      throw FileErrors.missingColumn(field);
    }
    return field.initialDefault();
  }

  /** The {@link #value} as Spark's rows hold it. */
  public @Nullable Object sparkValue(Field field) {
    return SparkValues.toSpark(field.type(), value(field));
  }

  public ColumnVector vector(Field field) {
    return ConstantVector.of(SparkTypes.toSpark(field.type()), sparkValue(field));
  }

  /** Partition values have today's types, but an old snapshot is read with those of its day. */
  private static @Nullable Object narrowed(Type type, @Nullable Object value) {
    if (value instanceof Long wide && type.kind() == Type.Kind.INT) {
      return Math.toIntExact(wide);
    }
    if (value instanceof Double wide && type.kind() == Type.Kind.FLOAT) {
      return wide.floatValue();
    }
    return value;
  }
}
