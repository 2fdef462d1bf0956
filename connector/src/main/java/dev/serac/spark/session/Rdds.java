package dev.serac.spark.session;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import scala.Function2;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/**
 * Work on an RDD's partitions. Spark's Java API would do the same, but each of its calls parses the
 * class files of Spark's own closures, which takes a short statement some tens of milliseconds.
 */
public final class Rdds {
  /** What a task makes of its partition. */
  public interface OnPartition<T, R> extends Function<Iterator<T>, R>, Serializable {}

  /** What a task makes of a partition and its index, which need not be the task's own. */
  public interface OnIndexed<T, R>
      extends BiFunction<Integer, Iterator<T>, Iterator<R>>, Serializable {}

  private Rdds() {}

  public static <T, R> RDD<R> mapPartitions(RDD<T> rdd, OnPartition<T, Iterator<R>> work) {
    return mapPartitionsWithIndex(rdd, (index, partition) -> work.apply(partition));
  }

  public static <T, R> RDD<R> mapPartitionsWithIndex(RDD<T> rdd, OnIndexed<T, R> work) {
    return rdd.mapPartitionsWithIndex(new Mapping<>(work), false, anyClass());
  }

  /** Runs a job, and returns its results in the order of the partitions. */
  public static <T, R extends Serializable> List<R> run(RDD<T> rdd, OnPartition<T, R> work) {
    List<Object> partitions =
        IntStream.range(0, rdd.getNumPartitions()).<Object>mapToObj(Integer::valueOf).toList();
    List<Serialized<R>> results = new ArrayList<>(Collections.nCopies(partitions.size(), null));
    Function2<Object, Serialized<R>, BoxedUnit> keep =
        (partition, result) -> {
          results.set((Integer) partition, result);
          return BoxedUnit.UNIT;
        };
    rdd.context()
        .runJob(
            rdd,
            new Task<>(work),
            CollectionConverters.asScala(partitions).toVector(),
            keep,
            Rdds.<Serialized<R>>anyClass());
    return results.stream().map(Serialized::value).toList();
  }

  @SuppressWarnings("unchecked")
  private static <T> ClassTag<T> anyClass() {
    return (ClassTag<T>) ClassTag.AnyRef();
  }

  private record Mapping<T, R>(OnIndexed<T, R> work)
      implements Function2<Object, scala.collection.Iterator<T>, scala.collection.Iterator<R>>,
          Serializable {
    @Override
    public scala.collection.Iterator<R> apply(
        Object index, scala.collection.Iterator<T> partition) {
      return CollectionConverters.asScala(
          work.apply((Integer) index, CollectionConverters.asJava(partition)));
    }
  }

  private record Task<T, R extends Serializable>(OnPartition<T, R> work)
      implements Function2<TaskContext, scala.collection.Iterator<T>, Serialized<R>>, Serializable {
    @Override
    public Serialized<R> apply(TaskContext context, scala.collection.Iterator<T> partition) {
      return new Serialized<>(work.apply(CollectionConverters.asJava(partition)));
    }
  }
}
