package dev.serac.it

import dev.serac.expression.Expression
import dev.serac.it.harness.SeracSuite
import dev.serac.procedures.Call
import dev.serac.procedures.compaction.{Compaction, CompactionOptions, RowOrder}
import dev.serac.spark.SeracCatalog
import org.apache.spark.sql.connector.catalog.Identifier
import scala.jdk.CollectionConverters._

class CompactionSuite extends SeracSuite {
  private val Masking = "'write.delete.mode' = 'merge-on-read'"
  private val All = "'rewrite-all', 'true'"

  private def rewrite(arguments: String): Seq[String] =
    value(s"CALL system.rewrite_data_files(table => 't', $arguments)").split(" \\| ").toSeq

  /** Plans on the table as it is now, and commits after the rival's statements. */
  private def compactAround(rival: => Unit, options: (String, String)*): Compaction.Totals = {
    val catalog = spark.sessionState.catalogManager.catalog("lakehouse").asInstanceOf[SeracCatalog]
    val planned = catalog.open(Identifier.of(Array(ns), "t"))
    rival
    val all =
      new CompactionOptions((options.toMap + ("rewrite-all" -> "true")).asJava, planned.metadata)
    run { _ =>
      new Compaction(Call.withoutArguments("test", catalog), all, RowOrder.AS_STORED)
        .run(planned, Expression.TRUE)
    }
  }

  private def assertNoOrphans(): Unit = assert(
    storedFiles("t").count(_.contains("/data/")) == long(
      s"SELECT count(DISTINCT file_path) FROM $db.t.all_files"
    )
  )

  for (version <- Seq(2, 3))
    test(s"rows deleted during a compaction stay deleted, in format $version") {
      sql(
        s"CREATE TABLE t TBLPROPERTIES ('format-version' = '$version', $Masking) AS SELECT id FROM range(0, 30, 1, 3)",
        "DELETE FROM t WHERE id IN (1, 12)"
      )
      val totals = compactAround(apache.sql("DELETE FROM t WHERE id IN (0, 13, 29)"))

      assert((totals.rewrittenFiles, totals.addedFiles) == (3, 1))
      check(s"SELECT content, record_count FROM $db.t.files", "0 | 28", "1 | 3")
      apache.check("SELECT id FROM range(30) EXCEPT SELECT id FROM t", "0", "1", "12", "13", "29")
      agree("t")
      assertNoOrphans()
    }

  test("only the partition that a writer replaced a file in is done again") {
    sql(
      "CREATE TABLE t (id BIGINT, part BIGINT) PARTITIONED BY (part)",
      "INSERT INTO t SELECT id, id % 2 FROM range(0, 4)",
      "INSERT INTO t SELECT id, id % 2 FROM range(4, 8)"
    )
    val totals = compactAround(sql("DELETE FROM t WHERE id = 0"))

    assert(totals.rewrittenFiles == 3)
    check("SELECT count(*), sum(id) FROM t", "7 | 28")
    assertNoOrphans()
  }

  test("a dry run counts and changes nothing, and partial progress commits in parts") {
    sql("CREATE TABLE t PARTITIONED BY (part) AS SELECT id, id % 4 AS part FROM range(40)")
    val before = storedFiles("t").toSet
    val planned = rewrite(s"options => map($All), dry_run => true")
    assert(storedFiles("t").toSet == before)

    val partial = "'partial-progress.enabled', 'TRUE ', 'Partial-Progress.Max-Commits', '2'"
    assert(rewrite(s"options => map($All, $partial)") == planned)
    check(s"SELECT count(*) FROM $db.t.snapshots WHERE operation = 'replace'", "2")
  }

  test("files of an old spec move into the current partitions, on a branch") {
    sql(
      "CREATE TABLE t AS SELECT id, id % 3 AS part FROM range(0, 30, 1, 5)",
      "ALTER TABLE t ADD PARTITION FIELD bucket(2, part)",
      "ALTER TABLE t CREATE BRANCH side"
    )
    rewrite("branch => 'side'")
    check(s"SELECT DISTINCT spec_id FROM $db.t.files VERSION AS OF 'side'", "1")
    check(s"SELECT DISTINCT spec_id FROM $db.t.files", "0")
    apache.check(s"SELECT count(*), sum(id) FROM $db.t.branch_side WHERE part = 1", "10 | 145")
  }

  test("a sort gives files that do not overlap, and keeps row ids") {
    sql(
      "CREATE TABLE t TBLPROPERTIES ('format-version' = '3') AS SELECT id, md5(string(id)) AS k FROM range(0, 4000, 1, 2)"
    )
    val ids = rows("SELECT sum(hash(id, _row_id)) FROM t")
    val sizes = "'target-file-size-bytes', '25000', 'shuffle-partitions-per-file', '2'"
    rewrite(s"sort_order => 'truncate(2, k) DESC, k DESC', options => map($All, $sizes)")

    val ranges =
      rows("SELECT min(k), max(k) FROM t GROUP BY _file ORDER BY 1").flatMap(_.split(" \\| "))
    assert(ranges.size > 2 && ranges == ranges.sorted)
    check("SELECT sum(hash(id, _row_id)) FROM t", ids: _*)
  }

  test("along a Hilbert curve each row is next to the one before") {
    sql("CREATE TABLE t AS SELECT id % 8 AS x, named_struct('y', id DIV 8) AS s FROM range(64)")
    rewrite(s"strategy => 'sort', sort_order => 'Hilbert(x, s.y)', options => map($All)")
    check(
      "SELECT DISTINCT abs(x - lag(x) OVER w) + abs(s.y - lag(s.y) OVER w) FROM t WINDOW w AS (ORDER BY _pos)",
      "NULL",
      "1"
    )
  }

  test("position delete files become vectors once the table has format 3") {
    sql(
      s"CREATE TABLE t TBLPROPERTIES ($Masking, 'write.delete.granularity' = 'partition') AS SELECT id FROM range(0, 20, 1, 2)",
      "DELETE FROM t WHERE id IN (1, 11)",
      "DELETE FROM t WHERE id IN (2, 12)",
      "ALTER TABLE t SET TBLPROPERTIES ('format-version' = '3')",
      "DELETE FROM t WHERE id = 3",
      s"CALL system.rewrite_position_delete_files('t', map($All))"
    )
    check(s"SELECT file_format, record_count FROM $db.t.delete_files", "PUFFIN | 3", "PUFFIN | 2")
    agree("t")
  }
}
