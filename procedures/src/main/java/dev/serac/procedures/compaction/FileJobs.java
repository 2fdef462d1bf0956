package dev.serac.procedures.compaction;

import com.google.common.collect.ImmutableList;
import dev.serac.format.DataFile;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Serialized;
import dev.serac.spark.write.TaskFiles;
import dev.serac.spark.write.WriteJob;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/** Runs Spark jobs whose tasks write files into a table's folder. A failed job leaves none. */
public final class FileJobs {
  /** What one task does. */
  public interface Task<T> extends Serializable {
    List<DataFile> write(T input, TaskFiles files) throws IOException;
  }

  private FileJobs() {}

  /** One task for each input. Returns their files in the same order. */
  public static <T extends Serializable> List<List<DataFile>> map(
      OpenTable table, List<T> inputs, Task<T> task) {
    return inputs.isEmpty()
        ? List.of()
        : mapPartitions(
            table, oneEach(inputs), (only, files) -> task.write(only.next().value(), files));
  }

  /** An RDD with a partition for each input. */
  static <T extends Serializable> JavaRDD<Serialized<T>> oneEach(List<T> inputs) {
    return JavaSparkContext.fromSparkContext(SparkSession.active().sparkContext())
        .parallelize(inputs.stream().map(Serialized::new).toList(), inputs.size());
  }

  public static <T> List<List<DataFile>> mapPartitions(
      OpenTable table, JavaRDD<T> input, Task<Iterator<T>> task) {
    WriteJob job = new WriteJob(table);
    try {
      return input
          .mapPartitions(
              items -> Collections.singleton(run(task, items, job.startTask())).iterator())
          .collect()
          .stream()
          .<List<DataFile>>map(Serialized::value)
          .toList();
    } catch (Exception failure) {
      job.discard(List.of());
      throw failure;
    }
  }

  private static <T> Serialized<ImmutableList<DataFile>> run(Task<T> task, T input, TaskFiles files)
      throws IOException {
    try {
      List<DataFile> written = task.write(input, files);
      files.checkStillWanted();
      return new Serialized<>(ImmutableList.copyOf(written));
    } catch (IOException | RuntimeException failure) {
      files.deleteAll();
      throw failure;
    }
  }
}
