package dev.serac.it

import java.util.concurrent.atomic.AtomicReference

import dev.serac.it.harness.{Backend, RunningTasks, SeracSuite}

/** A task is killed while it stores a file, and Spark runs it again. */
class TaskRetrySuite extends SeracSuite {
  override def backend: Backend = Backend.stand

  /** A file's name has the number of the task and the id of its attempt. */
  private val TaskFile = """.*/(\d{5})-(\d+)-[^/]*\.(?:parquet|puffin)""".r

  private def withATaskKilled(statement: String): Unit = {
    val context = spark.sparkContext
    val victim = new AtomicReference[(String, String)]
    val proxy = Backend.stand.proxy
    val requests = proxy.requests(proxy.watching { request =>
      request.path match {
        case TaskFile(task, id)
            if request.method == "PUT" && victim.compareAndSet(null, task -> id) =>
          RunningTasks.kill(context, id.toLong)
        case _ =>
      }
    }(sql(statement)))

    val attempts = requests.filter(_.method == "PUT").map(_.path).collect {
      case TaskFile(task, id) if task == victim.get._1 => id
    }
    assert(attempts.distinct.size == 2, s"attempts of the killed task in $statement")
  }

  for ((mode, properties) <- RowLevelSuite.Modes if !mode.contains(" with "))
    test(s"a retried task adds no row twice, with $mode") {
      sql(s"CREATE TABLE t (id BIGINT, v INT) TBLPROPERTIES ($properties)")

      withATaskKilled("INSERT INTO t SELECT id, 0 FROM range(0, 4, 1, 2)")
      withATaskKilled(
        """MERGE INTO t USING (SELECT id, 1 AS v FROM range(3, 5)) s ON t.id = s.id
          WHEN MATCHED THEN UPDATE SET v = t.v + s.v WHEN NOT MATCHED THEN INSERT *"""
      )

      check("SELECT * FROM t", "0 | 0", "1 | 0", "2 | 0", "3 | 1", "4 | 1")
    }
}
