package dev.serac.it

import dev.serac.it.harness.{Scans, SeracSuite}
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec

class ScanPlanSuite extends SeracSuite with Scans {
  private def threeLots(): Unit = sql(
    """CREATE TABLE t USING iceberg PARTITIONED BY (lot) TBLPROPERTIES ('format-version' = '3',
         'write.delete.mode' = 'merge-on-read', 'write.parquet.page-row-limit' = '100')
       AS SELECT id, int(id DIV 1000) AS lot, md5(string(id)) AS name FROM range(0, 3000, 1, 1)"""
  )

  test("EXPLAIN and the UI say what was read and skipped") {
    threeLots()
    val lookup = "SELECT * FROM t WHERE id = 1500"

    assert(explain(lookup).contains("Partitions: 1 of 3, DataFiles: 1 of 3"))
    assert(explain(lookup).contains("ColumnarToRow"))
    val metrics = scanMetrics(spark.sql(lookup), "t")
    assert(metrics("dataFilesRead") == 1 && metrics("dataFilesSkipped") == 2)
    assert(metrics("numOutputRows") == 1 && metrics("rowsSkipped") == 999)
  }

  test("lookups of different keys share their generated code") {
    threeLots()
    def code(key: Int) = spark
      .sql(s"SELECT * FROM t WHERE id = $key")
      .queryExecution
      .debug
      .codegenToSeq()
      .map(_._2)

    assert(code(5) == code(2500))
  }

  test("count, min and max come from metadata only where that is exact") {
    threeLots()
    def fromMetadata(query: String, expected: String): Boolean = {
      check(query, expected)
      !explain(query).contains("BatchScan")
    }

    assert(
      fromMetadata(
        "SELECT count(*), count(name), min(id), max(id) FROM t WHERE lot = 1",
        "1000 | 1000 | 1000 | 1999"
      )
    )
    assert(!fromMetadata("SELECT length(max(name)) FROM t", "32"))
    assert(!fromMetadata("SELECT count(*) FROM t WHERE id > 1500", "1499"))
    withConf("spark.sql.iceberg.aggregate-push-down.enabled" -> "false") {
      assert(!fromMetadata("SELECT count(*) FROM t", "3000"))
    }
    apache.sql("DELETE FROM t WHERE id = 2999")
    assert(fromMetadata("SELECT count(*) FROM t", "2999"))
    assert(!fromMetadata("SELECT max(id) FROM t", "2998"))
  }

  test("a limit reads no more than it needs, and does not count on deleted rows") {
    threeLots()
    assert(scanMetrics(spark.sql("SELECT * FROM t LIMIT 5"), "t")("numOutputRows") == 5)

    apache.sql("DELETE FROM t WHERE id % 1000 > 1")

    assert(rows("SELECT * FROM t LIMIT 5").size == 5)
  }

  test("the optimizer gets the size after pruning, and distinct counts that others computed") {
    threeLots()
    apache.sql(
      s"CALL lakehouse.system.compute_table_stats(table => '$ns.t', columns => array('lot'))"
    )
    def statistics(query: String) =
      spark.sql(query).queryExecution.optimizedPlan.collectLeaves().head.stats

    assert(statistics("SELECT * FROM t WHERE lot = 2").rowCount.contains(1000))
    withConf("spark.sql.cbo.enabled" -> "true") {
      assert(
        statistics("SELECT * FROM t").attributeStats.values.flatMap(_.distinctCount).toSeq == Seq(3)
      )
    }
  }

  test("equal scans share an exchange, and scans of different partitions do not") {
    threeLots()
    def reused(left: Int, right: Int): Boolean = {
      val both = spark.sql(s"""
        SELECT /*+ MERGE(a) */ count(*) FROM (SELECT id FROM t WHERE lot = $left) a
        JOIN (SELECT id FROM t WHERE lot = $right) b USING (id)""")
      assert(both.collect().head.getLong(0) == (if (left == right) 1000 else 0))
      collect(both.queryExecution.executedPlan) { case e: ReusedExchangeExec => e }.nonEmpty
    }

    assert(reused(1, 1))
    assert(!reused(1, 2))
  }

  test("options win over session settings, and those over table properties") {
    threeLots()
    sql(
      "ALTER TABLE t SET TBLPROPERTIES ('read.split.target-size' = '1', 'read.parquet.vectorization.enabled' = 'false')"
    )
    def tasks(options: (String, String)*) =
      spark.read.options(options.toMap).table("t").rdd.getNumPartitions

    assert(tasks() == 3)
    assert(!explain("SELECT * FROM t").contains("ColumnarToRow"))
    check("SELECT sum(id) FROM t", "4498500")
    withConf(
      "spark.sql.iceberg.read.split-size" -> "8388608",
      "spark.sql.iceberg.vectorization.enabled" -> "TRUE"
    ) {
      assert(tasks() == 2)
      assert(tasks("file-open-cost" -> "0") == 1)
      assert(tasks("split-size" -> " 1 ") == 3)
      assert(explain("SELECT * FROM t").contains("ColumnarToRow"))
    }
    fails("SELECT * FROM t WITH ('batch-size' = '0')", "batch-size")
  }

  test("a range of snapshots gives what was appended in it") {
    sql("CREATE TABLE t (id INT) USING iceberg")
    val Seq(first, second, _) = (1 to 3).map { id =>
      sql(s"INSERT INTO t VALUES ($id)")
      long(s"SELECT snapshot_id FROM $db.t.refs")
    }

    check(s"SELECT * FROM t WITH ('start-snapshot-id' = '$first')", "2", "3")
    check(
      s"SELECT max(id) FROM t WITH ('start-snapshot-id' = '$first', 'end-snapshot-id' = '$second')",
      "2"
    )
    fails(s"SELECT * FROM t WITH ('end-snapshot-id' = '$second')", "Set start-snapshot-id too")
    fails(
      s"SELECT * FROM t VERSION AS OF $second WITH ('start-snapshot-id' = '$first')",
      "time travel"
    )
  }
}
