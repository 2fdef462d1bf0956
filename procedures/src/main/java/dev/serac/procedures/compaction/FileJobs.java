package dev.serac.procedures.compaction;

import com.google.common.collect.ImmutableList;
import dev.serac.format.DataFile;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Serialized;
import dev.serac.spark.write.files.TaskFiles;
import dev.serac.spark.write.files.WriteJob;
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

  /** A task that has more to tell than its files. */
  interface Work<T, R extends Serializable> extends Serializable {
    R run(T input, TaskFiles files) throws IOException;
  }

  private FileJobs() {}

  /** One task for each input. Returns their files in the same order. */
  public static <T extends Serializable> List<List<DataFile>> map(
      OpenTable table, List<T> inputs, Task<T> task) {
    return List.copyOf(results(table, inputs, filesOf(task)));
  }

  public static <T> List<List<DataFile>> mapPartitions(
      OpenTable table, JavaRDD<T> input, Task<Iterator<T>> task) {
    return List.copyOf(resultsOfPartitions(table, input, filesOf(task)));
  }

  static <T extends Serializable, R extends Serializable> List<R> results(
      OpenTable table, List<T> inputs, Work<T, R> work) {
    return inputs.isEmpty()
        ? List.of()
        : resultsOfPartitions(
            table, oneEach(inputs), (only, files) -> work.run(only.next().value(), files));
  }

  /** An RDD with a partition for each input. */
  static <T extends Serializable> JavaRDD<Serialized<T>> oneEach(List<T> inputs) {
    return JavaSparkContext.fromSparkContext(SparkSession.active().sparkContext())
        .parallelize(inputs.stream().map(Serialized::new).toList(), inputs.size());
  }

  private static <T> Work<T, ImmutableList<DataFile>> filesOf(Task<T> task) {
    return (input, files) -> ImmutableList.copyOf(task.write(input, files));
  }

  private static <T, R extends Serializable> List<R> resultsOfPartitions(
      OpenTable table, JavaRDD<T> input, Work<Iterator<T>, R> work) {
    WriteJob job = new WriteJob(table);
    try {
      return input
          .mapPartitions(
              items -> Collections.singleton(run(work, items, job.startTask())).iterator())
          .collect()
          .stream()
          .map(Serialized::value)
          .toList();
    } catch (Exception failure) {
      job.discard(List.of());
      throw failure;
    }
  }

  private static <T, R extends Serializable> Serialized<R> run(
      Work<T, R> work, T input, TaskFiles files) throws IOException {
    try {
      R result = work.run(input, files);
      files.checkStillWanted();
      return new Serialized<>(result);
    } catch (IOException | RuntimeException failure) {
      files.deleteAll();
      throw failure;
    }
  }
}
