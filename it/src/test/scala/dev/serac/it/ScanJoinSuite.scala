package dev.serac.it

import dev.serac.it.harness.{Scans, SeracSuite}
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec

class ScanJoinSuite extends SeracSuite with Scans {
  private val Grouped = Seq(
    "spark.sql.iceberg.planning.preserve-data-grouping" -> "true",
    "spark.sql.sources.v2.bucketing.enabled" -> "true",
    "spark.sql.autoBroadcastJoinThreshold" -> "-1"
  )

  private def shuffles(query: String): Int = {
    val result = spark.sql(query)
    result.collect()
    collect(result.queryExecution.executedPlan) { case e: ShuffleExchangeExec => e }.size
  }

  test("the keys of a small table prune partitions, and files by their bounds") {
    sql(
      "CREATE TABLE facts USING iceberg PARTITIONED BY (lot) AS SELECT id, id DIV 100 AS lot FROM range(400)",
      "CREATE TABLE wanted USING iceberg AS SELECT * FROM VALUES (2L, 'yes'), (NULL, 'yes'), (303L, 'no') AS v(key, mark)"
    )

    for ((column, expected) <- Seq("lot" -> 100, "id" -> 1)) {
      val joined = spark.sql(
        s"SELECT /*+ BROADCAST(wanted) */ id FROM facts JOIN wanted ON $column = key WHERE mark = 'yes'"
      )
      assert(scanMetrics(joined, "facts")("dataFilesRead") == 1, column)
      assert(joined.collect().length == expected)
    }
  }

  test("tables that are bucketed alike join with no shuffle") {
    sql(
      "CREATE TABLE a USING iceberg PARTITIONED BY (bucket(4, id)) AS SELECT id FROM range(100)",
      "INSERT INTO a VALUES (NULL), (100)"
    )
    apache.sql(
      "CREATE TABLE b USING iceberg PARTITIONED BY (bucket(4, id)) AS SELECT id FROM range(98, 101)"
    )
    val join = "SELECT a.id FROM a JOIN b ON a.id = b.id"

    withConf(Grouped: _*) {
      assert(shuffles(join) == 0)
      check(join, "98", "99", "100")
    }
    withConf(Grouped.tail: _*)(assert(shuffles(join) == 2))
  }

  test("files are grouped by the fields that all of their specs share") {
    sql(
      "CREATE TABLE t (day DATE, kind STRING) USING iceberg PARTITIONED BY (day)",
      "INSERT INTO t VALUES (DATE '2024-01-01', 'a'), (DATE '2024-01-02', 'a')",
      "ALTER TABLE t ADD PARTITION FIELD kind",
      "INSERT INTO t VALUES (DATE '2024-01-01', 'a'), (DATE '2024-01-01', 'b')"
    )

    withConf(Grouped: _*) {
      assert(shuffles("SELECT day, count(*) FROM t GROUP BY day") == 0)
      check("SELECT day, count(*) FROM t GROUP BY day", "2024-01-01 | 3", "2024-01-02 | 1")
      check("SELECT kind, count(*) FROM t GROUP BY kind", "a | 3", "b | 1")
    }
  }
}
