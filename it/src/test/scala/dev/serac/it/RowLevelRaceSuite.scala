package dev.serac.it

import dev.serac.it.harness.{Engine, SeracSuite}
import java.util.concurrent.CompletableFuture
import java.util.concurrent.atomic.AtomicReference

object RowLevelRaceSuite {
  val pending = new AtomicReference[Runnable]

  /** Lets the rival commit, once, while a task of the statement is running. */
  def meanwhile(value: Int): Int = {
    Option(pending.getAndSet(null)).foreach(CompletableFuture.runAsync(_).join())
    value
  }
}

/** Each statement here loses a race: `meanwhile` commits another after its scan has been planned. */
class RowLevelRaceSuite extends SeracSuite {
  private val NoRerun = "'serac.row-level.rerun-on-conflict' = 'false'"

  private def load(properties: String): Unit = sql(
    s"CREATE TABLE t (id INT, part INT, v INT) PARTITIONED BY (part) TBLPROPERTIES ($properties)",
    "INSERT INTO t SELECT id, id DIV 3, 0 FROM range(6)"
  )

  private def racing(rival: String, engine: Engine = serac): Engine = {
    val other = newSession()
    engine.spark.udf.register("meanwhile", (value: Int) => RowLevelRaceSuite.meanwhile(value))
    RowLevelRaceSuite.pending.set(() => other.sql(rival))
    engine
  }

  for ((mode, properties) <- RowLevelSuite.Modes)
    test(s"an update that lost a race is run again, with $mode") {
      load(properties)
      racing("UPDATE t SET v = v + 10 WHERE id = 1").sql(
        "UPDATE t SET v = meanwhile(v) + 1 WHERE id = 1"
      )
      racing("DELETE FROM t WHERE id = 2").sql(
        "UPDATE t SET v = meanwhile(v) + 1 WHERE id IN (0, 2)"
      )
      check("SELECT id, v FROM t WHERE part = 0", "0 | 1", "1 | 11")
      agree("t")
    }

  test("the time for running again starts when the race is lost") {
    load("'commit.retry.total-timeout-ms' = '500'")
    val engine = racing("UPDATE t SET v = 10 WHERE id = 1")
    val rival = RowLevelRaceSuite.pending.get
    RowLevelRaceSuite.pending.set { () =>
      Thread.sleep(600)
      rival.run()
    }
    engine.sql("UPDATE t SET v = meanwhile(v) + 1 WHERE id = 1")
    check("SELECT v FROM t WHERE id = 1", "11")
  }

  test("a compaction waits for a statement whose files it has taken once") {
    load("'format-version' = '2'")
    val compactor = newSession()
    val compaction = "CALL system.rewrite_data_files('t', options => map('rewrite-all', 'true'))"
    val second = new CompletableFuture[Unit]
    val thread = new Thread(() => second.complete(compactor.sql(compaction)))
    def givesWay = thread.getStackTrace.exists(_.getMethodName == "awaitClaims")
    val engine = racing(compaction)
    RowLevelRaceSuite.pending.set { () =>
      compactor.sql(compaction)
      RowLevelRaceSuite.pending.set { () =>
        thread.start()
        while (thread.isAlive && !givesWay) Thread.sleep(10)
      }
    }

    engine.sql("UPDATE t SET v = meanwhile(v) + 1 WHERE id = 1")
    thread.join()

    assert(second.isDone)
    val operations = rows(s"SELECT operation FROM $db.t.snapshots ORDER BY committed_at")
    assert(operations.take(3) == Seq("append", "replace", "overwrite"))
    check("SELECT count(*), sum(v) FROM t", "6 | 1")
    assert(!storedFiles("t").exists(_.contains("right-of-way")))
  }

  test("statements on other partitions do not conflict") {
    load(NoRerun)
    racing("UPDATE t SET v = 5 WHERE id = 4").sql(
      "UPDATE t SET v = meanwhile(v) + 1 WHERE part = 0"
    )
    check("SELECT sum(v) FROM t", "8")
  }

  test("a refusal names the other commit, and leaves none of the statement's files") {
    load(NoRerun)
    racing("INSERT INTO t VALUES (9, 0, 0)").fails(
      "UPDATE t SET v = meanwhile(v) + 1 WHERE part = 0",
      "snapshot \\d+"
    )
    assert(storedFiles("t").count(_.endsWith(".parquet")) == 3)
  }

  test("snapshot isolation lets new rows pass") {
    load(s"$NoRerun, 'write.update.isolation-level' = 'snapshot'")
    racing("INSERT INTO t VALUES (9, 0, 0)").sql("UPDATE t SET v = meanwhile(v) + 1 WHERE part = 0")
    check("SELECT count(*), sum(v) FROM t", "7 | 3")
  }

  test("a change to what a subquery read is a conflict too") {
    load("'format-version' = '2'")
    racing("INSERT INTO t VALUES (9, 1, 0)")
      .sql("UPDATE t SET v = meanwhile(v) + (SELECT count(*) FROM t WHERE part = 1) WHERE id = 0")
    check("SELECT v FROM t WHERE id = 0", "4")
  }

  private val InsertNine =
    """MERGE INTO t USING (SELECT CAST(id + 9 AS INT) AS id FROM range(1)) s ON t.id = s.id
    WHEN NOT MATCHED THEN INSERT (id, part, v) VALUES (s.id, 0, meanwhile(s.id))"""

  test("an insert-only MERGE does not insert a key that came meanwhile") {
    load("'format-version' = '2'")
    racing("INSERT INTO t VALUES (9, 1, 0)").sql(InsertNine)
    check("SELECT * FROM t WHERE id = 9", "9 | 1 | 0")
  }

  test("without the extension it is refused instead") {
    load("'format-version' = '2'")
    racing("INSERT INTO t VALUES (9, 1, 0)", plainSession()).fails(InsertNine, "snapshot \\d+")
  }

  test("new rows with other keys do not conflict with a MERGE") {
    load(NoRerun)
    racing("INSERT INTO t VALUES (20, 0, 0)").sql(InsertNine)
    check("SELECT id FROM t WHERE id > 5", "9", "20")
  }

  test("an INSERT that reads its own table is never refused") {
    load(NoRerun)
    racing("INSERT INTO t VALUES (9, 0, 0)").sql(
      "INSERT INTO t SELECT id + 10, 0, meanwhile(v) FROM t WHERE part = 0"
    )
    check("SELECT count(*) FROM t", "10")
  }

  test("a MERGE whose source reads the target evaluates it again") {
    load("'format-version' = '2'")
    racing("UPDATE t SET v = 7 WHERE id = 4").sql(
      """MERGE INTO t USING (SELECT 0 AS id, sum(v) AS total FROM t WHERE part = 1) s
      ON t.id = s.id WHEN MATCHED THEN UPDATE SET v = meanwhile(t.v) + s.total"""
    )
    check("SELECT v FROM t WHERE id = 0", "7")
  }
}
