package dev.serac.spark.rowlevel;

import dev.serac.spark.session.Shipped;
import java.io.Serializable;
import org.apache.spark.TaskContext;
import org.apache.spark.unsafe.hash.Murmur3_x86_32;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Sends all changes to one file to one task, deals the files out evenly, and spreads new rows.
 *
 * <p>Spark picks a task by hashing. So a route is a key that is known to hash to the wanted task;
 * if Spark's hash changed, the load would be less even, and nothing else.
 */
public final class Routes implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int SPARK_HASH_SEED = 42;
  private static final int POSITION_BITS = 36;

  private final Shipped<ScannedFiles> files;
  private final int[] keyOfTask;
  private final int insertTasks;

  Routes(Shipped<ScannedFiles> files, int tasks, int insertTasks) {
    this.files = files;
    this.insertTasks = Math.max(1, insertTasks);
    this.keyOfTask = new int[tasks];
    for (int key = 1, missing = tasks; missing > 0; key++) {
      int task = Math.floorMod(Murmur3_x86_32.hashInt(key, SPARK_HASH_SEED), tasks);
      if (keyOfTask[task] == 0) {
        keyOfTask[task] = key;
        missing--;
      }
    }
  }

  int tasks() {
    return keyOfTask.length;
  }

  /** Back and forth, so that the task with the largest file gets the smallest of the next round. */
  int ofFile(UTF8String location) {
    int step = files.value().numberOf(location) % (2 * tasks());
    return keyOfTask[step < tasks() ? step : 2 * tasks() - 1 - step];
  }

  int ofNewRow(int partitionHash) {
    return keyOfTask[Math.floorMod(Murmur3_x86_32.hashInt(partitionHash, 0), tasks())];
  }

  /** Rows that were neighbours stay so. A task that is run again sends its rows the same way. */
  int ofNewRow() {
    return keyOfTask[tasks() - 1 - TaskContext.getPartitionId() % insertTasks];
  }

  /** Orders changes by file and position, with new rows last, and is quick to sort by. */
  long rank(@Nullable UTF8String location, long position) {
    return location == null
        ? Long.MAX_VALUE
        : ((long) files.value().numberOf(location) << POSITION_BITS) | position;
  }

  @Override
  public String toString() {
    return files.value().count() + " files";
  }
}
