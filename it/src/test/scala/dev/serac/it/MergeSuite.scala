package dev.serac.it

import dev.serac.it.harness.SeracSuite
import java.nio.file.{Files, Paths}
import java.util.concurrent.atomic.AtomicInteger

object MergeSuite {
  val evaluations = new AtomicInteger
}

class MergeSuite extends SeracSuite {
  private val Upsert = "WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *"

  /** A statement that still works has not opened these files. */
  private def hideFilesOf(condition: String): Unit =
    rows(s"SELECT DISTINCT _file FROM t WHERE $condition").foreach(file =>
      Files.delete(Paths.get(file.stripPrefix("file:")))
    )

  for (clauses <- Seq(Upsert, "WHEN NOT MATCHED THEN INSERT *"))
    test(s"files that hold none of the source's keys are not opened: $clauses") {
      sql("CREATE TABLE t (id INT, v INT)", "INSERT INTO t SELECT id, 0 FROM range(0, 300, 1, 3)")
      hideFilesOf("id = 150")
      sql(s"""MERGE INTO t USING (SELECT id * 145 + 5 AS id, 1 AS v FROM range(4) WHERE id <> 1) s
        ON t.id = s.id $clauses""")
      check("SELECT id FROM t WHERE id IN (5, 295, 440)", "5", "295", "440")
    }

  test("the source is evaluated once") {
    spark.udf.register("counted", (id: Long) => { MergeSuite.evaluations.incrementAndGet(); id })
    sql("CREATE TABLE t AS SELECT id FROM range(10)")
    MergeSuite.evaluations.set(0)
    sql(s"MERGE INTO t USING (SELECT counted(id) AS id FROM range(5, 15)) s ON t.id = s.id $Upsert")
    assert(MergeSuite.evaluations.get == 10)
    check("SELECT count(*), count(DISTINCT id) FROM t", "15 | 15")
  }

  test("pruning by keys keeps every row that the condition can match") {
    sql("CREATE TABLE t (id INT, name STRING, hits INT)")
    sql("INSERT INTO t VALUES (1, 'Ada', 0), (2, 'Bo', 0), (NULL, CAST(X'FF' AS STRING), 0)")
    def merge(source: String, on: String) =
      sql(
        s"MERGE INTO t USING (SELECT $source FROM range(1)) s ON $on WHEN MATCHED THEN UPDATE SET hits = hits + 1"
      )
    merge("CAST(NULL AS INT) AS k", "t.id <=> s.k")
    merge("CAST(X'FF' AS STRING) AS k", "t.name = s.k")
    merge("'ADA' COLLATE UTF8_LCASE AS k", "t.name COLLATE UTF8_LCASE = s.k")
    merge("explode(array(2.0, 1.5, 1e12BD)) AS k", "t.id = s.k")
    merge("explode(array('x', '2')) AS k", "s.k <> 'x' AND t.id = CAST(s.k AS INT)")
    merge("9 AS k", "t.id = s.k OR t.name = 'Bo'")
    check("SELECT id, hits FROM t", "1 | 1", "2 | 3", "NULL | 2")
  }

  test("a source with too many keys to list prunes by their range") {
    sql(
      "CREATE TABLE t (id STRING, v INT)",
      "INSERT INTO t VALUES ('a', 0)",
      "INSERT INTO t VALUES (rpad('k7', 9000, 'x'), 0)"
    )
    hideFilesOf("id = 'a'")
    sql(
      """MERGE INTO t USING (SELECT rpad(concat('k', id), 9000, 'x') AS id FROM range(4000)) s ON t.id = s.id
      WHEN MATCHED THEN UPDATE SET v = 1"""
    )
    check("SELECT v FROM t WHERE id > 'b'", "1")
  }

  test("NOT MATCHED BY SOURCE sees rows that no key points to") {
    sql("CREATE TABLE t AS SELECT id FROM range(0, 6, 1, 3)")
    sql(
      "MERGE INTO t USING (SELECT 2 AS id) s ON t.id = s.id WHEN NOT MATCHED BY SOURCE THEN DELETE"
    )
    check("SELECT * FROM t", "2")
  }

  test("several source rows for one target row are refused, unless they only delete it") {
    sql("CREATE TABLE t AS SELECT id FROM range(0, 3, 1, 1)")
    val merge = "MERGE INTO t USING (VALUES (1), (1) AS s(id)) s ON t.id = s.id"
    val stored = storedFiles("t")
    fails(s"$merge $Upsert", "MERGE_CARDINALITY_VIOLATION")
    assert(storedFiles("t").toSet == stored.toSet)
    sql(s"$merge WHEN MATCHED THEN DELETE")
    check("SELECT * FROM t", "0", "2")
  }

  test("tables that are bucketed alike merge with no shuffle") {
    sql(
      "CREATE TABLE t PARTITIONED BY (bucket(4, id)) AS SELECT id, 0 AS v FROM range(100)",
      "CREATE TABLE s PARTITIONED BY (bucket(4, id)) AS SELECT id, 1 AS v FROM range(90, 120)"
    )
    val merge = s"MERGE INTO t USING s ON t.id = s.id $Upsert"
    withConf(
      "spark.sql.iceberg.planning.preserve-data-grouping" -> "true",
      "spark.sql.autoBroadcastJoinThreshold" -> "-1"
    ) {
      assert(!explain(merge).contains("Exchange"))
      sql(merge)
    }
    check("SELECT count(*), sum(v) FROM t", "120 | 30")
    agree("t")
  }

  test("the source and the clauses see the same current time") {
    sql("CREATE TABLE t (id INT, a TIMESTAMP, b TIMESTAMP)", "INSERT INTO t VALUES (1, NULL, NULL)")
    val insert = "WHEN NOT MATCHED THEN INSERT (id, a, b) VALUES (s.id, s.a, now())"
    def merge(source: String, clauses: String) =
      sql(s"MERGE INTO t USING $source s ON t.id = s.id $clauses")

    merge(
      "(SELECT id, current_timestamp() AS a FROM range(2))",
      s"WHEN MATCHED THEN UPDATE SET a = s.a, b = now() $insert"
    )
    merge("(SELECT 2 AS id, now() AS a)", insert)
    check("SELECT id FROM t WHERE a = b", "0", "1", "2")

    sql("CACHE TABLE loaded AS SELECT id, now() AS a FROM range(3, 4)")
    merge("loaded", insert)
    check("SELECT id FROM t JOIN loaded USING (id, a)", "3")
    sql("UNCACHE TABLE loaded")
  }
}
