package dev.serac.it

import java.util.concurrent.{CompletableFuture, Executors}

import scala.util.{Failure, Random, Success, Try}

import dev.serac.it.harness.{Engine, SeracSuite}

/**
 * Serac and Apache Iceberg change and compact one table at the same time. The changes commute, so
 * the rows at the end follow from which of them were acknowledged, whatever their order.
 */
class RacingApacheSuite extends SeracSuite {
  private val Rows = 24

  /** `apply` takes and gives the value of each id. */
  private case class Step(text: String, apply: Map[Int, Long] => Map[Int, Long] = identity)

  private def adding(ids: Seq[Int], amount: Long)(rows: Map[Int, Long]) =
    rows.map { case (id, value) => id -> (if (ids.contains(id)) value + amount else value) }

  private def steps(lane: Int, random: Random): Seq[Step] = {
    def someIds() = random.shuffle((0 until Rows).toList).take(4)
    val (updated, merged, deleted) = (someIds(), someIds(), someIds().take(2))
    val (updateBy, mergeBy, newId) = (1L << 2 * lane, 2L << 2 * lane, Rows + lane)
    val source = (merged :+ newId).mkString("(VALUES (", "), (", ") AS s(id))")
    random.shuffle(
      Seq(
        Step(
          s"UPDATE t SET v = v + $updateBy WHERE id IN (${updated.mkString(", ")})",
          adding(updated, updateBy)
        ),
        Step(
          s"""MERGE INTO t USING $source s ON t.id = s.id
            WHEN MATCHED THEN UPDATE SET v = v + $mergeBy
            WHEN NOT MATCHED AND s.id = $newId THEN INSERT (id, part, v) VALUES (s.id, 0, 0)""",
          adding(merged, mergeBy)(_) + (newId -> 0L)
        ),
        Step(s"DELETE FROM t WHERE id IN (${deleted.mkString(", ")})", _ -- deleted),
        Step(
          s"CALL lakehouse.system.rewrite_data_files('$ns.t', options => map('rewrite-all', 'true'))"
        )
      )
    )
  }

  /** Apache Iceberg gives up on a conflict, and may. Serac must carry on. */
  private def acknowledged(engine: Engine, lane: Seq[Step]): Seq[Step] = lane.filter { step =>
    Try(engine.sql(step.text)) match {
      case Success(_) => true
      case Failure(refusal) if engine == apache =>
        failsWith("ValidationException|CommitFailedException")(throw refusal)
        false
      case Failure(refusal) => fail(s"Serac refused ${step.text}", refusal)
    }
  }

  for (((mode, properties), seed) <- RowLevelSuite.Modes.zipWithIndex)
    test(s"no acknowledged change is lost or undone, with $mode") {
      sql(
        s"CREATE TABLE t (id INT, part INT, v BIGINT) PARTITIONED BY (part) TBLPROPERTIES ($properties)",
        s"INSERT INTO t SELECT id, id % 2, 0 FROM range($Rows)"
      )
      val random = new Random(seed)
      val lanes = Seq(serac -> steps(0, random), apache -> steps(1, random))

      val threads = Executors.newCachedThreadPool()
      val done =
        try
          lanes
            .map { case (engine, lane) =>
              CompletableFuture.supplyAsync(() => acknowledged(engine, lane), threads)
            }
            .flatMap(_.join())
        finally threads.shutdown()

      val expected = done.foldLeft((0 until Rows).map(_ -> 0L).toMap)((rows, s) => s.apply(rows))
      for (engine <- Seq(serac, apache))
        engine.check("SELECT id, v FROM t", expected.toSeq.map { case (id, v) => s"$id | $v" }: _*)
    }
}
