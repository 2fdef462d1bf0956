package dev.serac.spark.write.files;

import dev.serac.format.Partition;
import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Works out the partitions of one task's rows. */
public final class Partitioner {
  private record Level(int position, ColumnValue source, Transform transform) {}

  private final Level[] levels;
  private final @Nullable Object[] values;
  private Partition last;

  /** A field whose source is not in the schema is always null. */
  public Partitioner(Schema schema, PartitionSpec spec) {
    List<Level> live = new ArrayList<>();
    for (int position = 0; position < spec.fields().size(); position++) {
      PartitionField field = spec.fields().get(position);
      if (field.transform() != Transform.VOID && schema.field(field.sourceId()).isPresent()) {
        live.add(new Level(position, new ColumnValue(schema, field.sourceId()), field.transform()));
      }
    }
    levels = live.toArray(Level[]::new);
    values = new Object[spec.fields().size()];
    last = Partition.of(Arrays.copyOf(values, values.length));
  }

  /** Neighbouring rows of one partition get the very same object. */
  Partition of(InternalRow row) {
    boolean changed = false;
    for (Level level : levels) {
      Object value = valueOf(level, row);
      if (!Objects.equals(value, values[level.position()])) {
        values[level.position()] = value;
        changed = true;
      }
    }
    if (changed) {
      last = Partition.of(Arrays.copyOf(values, values.length));
    }
    return last;
  }

  /** Whether a file of this partition may hold the row. A dropped source has no say. */
  public boolean belongs(InternalRow row, Partition partition) {
    for (Level level : levels) {
      if (level.transform() instanceof Transform.Unknown
          || !Objects.equals(valueOf(level, row), partition.value(level.position()))) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Object valueOf(Level level, InternalRow row) {
    return level.transform().apply(level.source().type(), level.source().single(row));
  }
}
