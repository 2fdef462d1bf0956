package dev.serac.spark.encode;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/**
 * The heap that one task may fill with unfinished files. The tasks that are writing in this JVM
 * share a quarter of it, out of the part that Spark's memory manager leaves to user code.
 */
public final class HeapShare {
  private static final long TOTAL_BYTES = Runtime.getRuntime().maxMemory() / 4;
  private static final Set<Long> TASKS = ConcurrentHashMap.newKeySet();

  private HeapShare() {}

  /** Counts the current task, if there is one, among those that share until it ends. */
  public static HeapShare join() {
    TaskContext task = TaskContext.get();
    if (task != null && TASKS.add(task.taskAttemptId())) {
      TaskCompletionListener leave = ended -> TASKS.remove(ended.taskAttemptId());
      task.addTaskCompletionListener(leave);
    }
    return new HeapShare();
  }

  /** It changes as other tasks come and go. */
  public long bytes() {
    return TOTAL_BYTES / Math.max(1, TASKS.size());
  }
}
