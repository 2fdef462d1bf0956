package dev.serac.it

import java.util.concurrent.atomic.AtomicInteger

import dev.serac.it.harness.SeracSuite
import org.apache.spark.SparkEnv
import org.apache.spark.sql.functions.udf
import org.apache.spark.storage.{BlockId, RDDBlockId}

object LostSourceSuite {
  private val evaluations = new AtomicInteger
  @volatile private var earlierBlocks = Set.empty[BlockId]

  private def firstPartitions = SparkEnv.get.blockManager.getMatchingBlockIds {
    case block: RDDBlockId => block.splitIndex == 0 && !earlierBlocks(block)
    case _ => false
  }

  def start(): Unit = {
    earlierBlocks ++= firstPartitions
    evaluations.set(0)
  }

  /** Partition 0 gives the key 1 once, and then 5. Partition 1 drops that first result. */
  def key(partition: Long): Long =
    if (partition == 0) {
      if (evaluations.getAndIncrement() == 0) 1 else 5
    } else {
      while (evaluations.get < 2 && firstPartitions.isEmpty) Thread.sleep(10)
      if (evaluations.get < 2) firstPartitions.foreach(SparkEnv.get.blockManager.removeBlock(_))
      9
    }
}

/** Rows of a MERGE's source are lost as with their executor, and come out differently next time. */
class LostSourceSuite extends SeracSuite {
  test("a key that only the second evaluation gives is matched, not inserted again") {
    sql("CREATE TABLE t AS SELECT id, 0 AS v FROM range(10)")
    spark.udf.register("key", udf(LostSourceSuite.key _).asNondeterministic())
    LostSourceSuite.start()

    sql("""MERGE INTO t USING (SELECT key(id) AS id, 1 AS v FROM range(0, 2, 1, 2)) s
      ON t.id = s.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *""")

    check("SELECT id FROM t WHERE v = 1", "5", "9")
    check("SELECT count(*) FROM t", "10")
  }
}
