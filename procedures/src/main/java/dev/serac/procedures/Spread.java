package dev.serac.procedures;

import dev.serac.spark.session.Serialized;
import java.io.Serializable;
import java.util.Collection;
import org.apache.spark.api.java.JavaRDD;

/** Hands a driver's list to the executors. */
public final class Spread {
  private static final int TASKS_PER_CORE = 4;

  private Spread() {}

  /** The result may be mapped, but its elements must not be shuffled or collected unwrapped. */
  public static <T extends Serializable> JavaRDD<T> over(Call call, Collection<T> things) {
    return call.sparkContext()
        .parallelize(things.stream().map(Serialized::new).toList(), tasks(call, things.size()))
        .map(Serialized::value);
  }

  /** Enough tasks to keep the cluster busy with this many small pieces of work. */
  public static int tasks(Call call, long pieces) {
    long most = (long) TASKS_PER_CORE * call.sparkContext().defaultParallelism();
    return (int) Math.max(1, Math.min(most, (pieces + 15) / 16));
  }
}
