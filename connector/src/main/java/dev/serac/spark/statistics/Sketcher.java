package dev.serac.spark.statistics;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.scan.FileTask;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import dev.serac.spark.read.TaskReaders;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.datasketches.common.Family;
import org.apache.datasketches.memory.Memory;
import org.apache.datasketches.theta.SetOperation;
import org.apache.datasketches.theta.Sketch;
import org.apache.datasketches.theta.UpdateSketch;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.types.DataType;

/** Makes one Theta sketch for each column of a projection, as the Puffin specification asks. */
record Sketcher(TaskReaders readers, Schema projection) implements Serializable {
  byte[][] sketch(List<FileTask> tasks) throws IOException {
    Type[] types = projection.columns().stream().map(Field::type).toArray(Type[]::new);
    DataType[] sparkTypes = new DataType[types.length];
    UpdateSketch[] sketches = new UpdateSketch[types.length];
    for (int i = 0; i < types.length; i++) {
      sparkTypes[i] = SparkTypes.toGet(types[i]);
      sketches[i] = UpdateSketch.builder().setFamily(Family.ALPHA).build();
    }
    for (FileTask task : tasks) {
      try (PartitionReader<InternalRow> rows = readers.rows(task)) {
        while (rows.next()) {
          InternalRow row = rows.get();
          for (int i = 0; i < types.length; i++) {
            Object value =
                row.isNullAt(i) ? null : SparkValues.fromSpark(types[i], row.get(i, sparkTypes[i]));
            if (value != null) {
              sketches[i].update(Values.toBytes(types[i], value).array());
            }
          }
        }
      }
    }
    byte[][] compact = new byte[types.length][];
    for (int i = 0; i < types.length; i++) {
      compact[i] = sketches[i].compact().toByteArray();
    }
    return compact;
  }

  static byte[][] merge(byte[][] left, byte[][] right) {
    byte[][] merged = new byte[left.length][];
    for (int i = 0; i < left.length; i++) {
      merged[i] =
          SetOperation.builder().buildUnion().union(wrap(left[i]), wrap(right[i])).toByteArray();
    }
    return merged;
  }

  static long estimate(byte[] sketch) {
    return Math.round(wrap(sketch).getEstimate());
  }

  private static Sketch wrap(byte[] sketch) {
    return Sketch.wrap(Memory.wrap(sketch));
  }
}
