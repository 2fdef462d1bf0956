package dev.serac.it.harness

import scala.collection.concurrent.TrieMap

import org.apache.spark.{SparkContext, TaskContext}
import org.apache.spark.api.plugin.{DriverPlugin, ExecutorPlugin, SparkPlugin}

/** Notes the tasks that run in this JVM. */
final class RunningTasks extends SparkPlugin {
  override def driverPlugin(): DriverPlugin = null

  override def executorPlugin(): ExecutorPlugin = new ExecutorPlugin {
    override def onTaskStart(): Unit = {
      val task = TaskContext.get()
      RunningTasks.byAttempt(task.taskAttemptId()) = task
      task.addTaskCompletionListener[Unit](_ => RunningTasks.byAttempt -= task.taskAttemptId())
    }
  }
}

object RunningTasks {
  private val byAttempt = TrieMap.empty[Long, TaskContext]

  /** Spark only sends a message. This returns once the task has been told. */
  def kill(context: SparkContext, attempt: Long): Unit = {
    val task = byAttempt(attempt)
    require(context.killTaskAttempt(attempt, interruptThread = false))
    while (!task.isInterrupted()) Thread.sleep(1)
  }
}
