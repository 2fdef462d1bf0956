package dev.serac.it

import org.scalatest.concurrent.Eventually.{eventually, timeout}
import org.scalatest.time.{Minute, Span}
import scala.jdk.CollectionConverters._
import scala.util.Random

import dev.serac.format.FileFormat
import dev.serac.it.harness.SeracSuite
import dev.serac.parquet.ParquetSettings
import dev.serac.scan.TableScan
import dev.serac.spark.SeracCatalog
import dev.serac.spark.encode.WrittenFile
import dev.serac.spark.rewrite.FileCompactor
import org.apache.spark.sql.connector.catalog.Identifier

/** Files that are put together from copied pages, judged by the plain rewrite and by Apache Iceberg. */
class SpliceSuite extends SeracSuite {
  private val smallPages = "'write.parquet.page-row-limit' = '200'"

  private def source(from: Int, to: Int): String =
    s"""SELECT id, concat('city-', id % 7) AS city, md5(string(id)) AS token, id % 3 = 0 AS flag,
      |  IF(id % 50 = 0, double('NaN'), id / 8) AS ratio, CAST(id % 40 AS DECIMAL(22, 2)) AS amount,
      |  IF(id > 2500, 'late', NULL) AS note, string(NULL) AS nothing,
      |  IF(id % 5 = 0, NULL, sequence(0, int(id % 4))) AS votes, map('k', string(id % 3)) AS tags,
      |  IF(id % 9 = 0, NULL, named_struct('name', string(id % 11), 'karma', int(id))) AS author
      |FROM range($from, $to, 1, 1)""".stripMargin

  private def summary(table: String, key: String): String =
    value(
      s"SELECT summary['serac.$key'] FROM $db.$table.snapshots ORDER BY committed_at DESC LIMIT 1"
    )

  private def statement(random: Random): String = {
    val start = random.nextInt(3000)
    val where = random.nextInt(3) match {
      case 0 => s"id IN ($start, ${random.nextInt(3000)})"
      case 1 => s"id BETWEEN $start AND ${start + 450}"
      case _ => s"id % 97 = ${start % 97}"
    }
    val assignments = random
      .shuffle(
        Seq(
          "city = concat('town-', id)",
          "token = NULL",
          "flag = NOT flag",
          "ratio = -0.0D",
          "amount = -id",
          "note = NULL",
          "votes = array(int(id), NULL)",
          "tags = map()",
          "author.karma = -1"
        )
      )
      .take(3)
    if (random.nextInt(3) == 0) s"DELETE FROM {t} WHERE $where"
    else s"UPDATE {t} SET ${assignments.mkString(", ")} WHERE $where"
  }

  for ((writer, version, seed) <- Seq(("Serac", 3, 1), ("Apache Iceberg", 2, 2))) {
    test(s"splicing a format $version file of $writer gives what the plain rewrite gives") {
      val engine = if (writer == "Serac") serac else apache
      for ((table, splice) <- Seq("spliced" -> true, "plain" -> false)) {
        engine.sql(
          s"""CREATE TABLE $table USING iceberg TBLPROPERTIES ($smallPages, 'format-version' = '$version',
            |  'serac.splice.enabled' = '$splice') AS ${source(0, 3000)}""".stripMargin
        )
      }
      val random = new Random(seed)
      for (change <- Seq.fill(5)(statement(random))) {
        sql(change.replace("{t}", "spliced"), change.replace("{t}", "plain"))
        assert(summary("spliced", "splice-fallbacks") == "NULL" || engine == apache, change)
      }

      val lineage = if (version == 3) ", _row_id, _last_updated_sequence_number" else ""
      val expected = rows(s"SELECT *$lineage FROM plain")
      check(s"SELECT *$lineage FROM spliced", expected: _*)
      apache.check(s"SELECT *$lineage FROM spliced", expected: _*)
      // Without nested columns, Apache Iceberg takes its vectorized reader.
      agreeOn("SELECT id, city, token, flag, ratio, amount, note, nothing FROM spliced")
      val metrics =
        "SELECT value_counts, null_value_counts, nan_value_counts, lower_bounds, upper_bounds"
      check(s"$metrics FROM $db.spliced.files", rows(s"$metrics FROM $db.plain.files"): _*)
      assert(summary("plain", "bytes-copied") == "0")
    }
  }

  test("a change of one row copies nearly all bytes, also after the schema has changed") {
    apache.sql(s"CREATE TABLE t USING iceberg TBLPROPERTIES ($smallPages) AS ${source(0, 20000)}")
    sql(
      "ALTER TABLE t ADD COLUMN author.email STRING",
      "ALTER TABLE t RENAME COLUMN token TO secret",
      "ALTER TABLE t DROP COLUMN tags",
      "UPDATE t SET author.email = 'a@b.c' WHERE id = 7"
    )

    assert(summary("t", "bytes-copied").toLong > 5 * summary("t", "bytes-encoded").toLong)
    apache.check("SELECT id, author FROM t WHERE author.email IS NOT NULL", "7 | {7, 7, a@b.c}")
    apache.check("SELECT count(author), count(secret) FROM t", "17777 | 20000")
  }

  test("compaction applies deletes, keeps the order, and ends files at the target size") {
    sql(
      s"""CREATE TABLE t USING iceberg TBLPROPERTIES ($smallPages, 'write.delete.mode' = 'merge-on-read')
        |AS ${source(0, 1000)}""".stripMargin
    )
    apache.sql(s"INSERT INTO t ${source(1000, 2000)}")
    sql(s"INSERT INTO t ${source(2000, 3000)}", "DELETE FROM t WHERE id % 10 = 1")

    val joined = compact(targetBytes = 1 << 20)
    val split = compact(targetBytes = 12000)

    assert(joined.map(_.splitOffsets.size) == Seq(1))
    assert(split.size > 3 && split.forall(_.fileSizeBytes < 24000))
    for (files <- Seq(joined, split)) {
      val stored = files.flatMap(file => rows(spark.read.parquet(file.location)))
      assert(stored == rows("SELECT * FROM t ORDER BY id"))
    }
  }

  test("the summary and the Spark UI say why a file was not spliced") {
    sql(
      "CREATE TABLE t TBLPROPERTIES ('write.format.default' = 'orc') AS SELECT 1 id UNION SELECT 2",
      "ALTER TABLE t SET TBLPROPERTIES ('write.format.default' = 'parquet')",
      "UPDATE t SET id = 3 WHERE id = 1"
    )

    val store = spark.sharedState.statusStore
    def shown = store.executionsList().takeRight(3).flatMap { execution =>
      store.executionMetrics(execution.executionId).values
    }
    eventually(timeout(Span(1, Minute))) {
      assert(shown.contains("the file or the table is not Parquet"))
    }
    assert(summary("t", "splice-fallbacks") == "{the file is not Parquet=1}")
  }

  test("a compaction's summary has its bytes and fallbacks") {
    sql(s"CREATE TABLE t TBLPROPERTIES ($smallPages) AS ${source(0, 2000)}")
    sql(s"INSERT INTO t WITH ('write-format' = 'avro') ${source(2000, 2010)}")

    sql("CALL system.rewrite_data_files('t', options => map('rewrite-all', 'true'))")

    val Seq(copied, encoded) =
      Seq("copied", "encoded").map(how => summary("t", s"bytes-$how").toLong)
    assert(copied > encoded)
    check(s"SELECT file_size_in_bytes FROM $db.t.files", s"${copied + encoded}")
    assert(summary("t", "splice-fallbacks") == "{the file is not Parquet=1}")
  }

  private def compact(targetBytes: Long): Seq[WrittenFile] = {
    val catalog = spark.sessionState.catalogManager.catalog("lakehouse").asInstanceOf[SeracCatalog]
    val table = catalog.open(Identifier.of(Array(ns), "t"))
    val tasks = TableScan.of(table.table).at(table.snapshot.get).plan().tasks.asScala
    val settings = ParquetSettings.of(table.metadata, java.util.Map.of())
    new FileCompactor(table, table.schema, FileFormat.PARQUET, settings)
      .compact(
        tasks.sortBy(_.data.dataSequenceNumber).asJava,
        targetBytes,
        () => table.storage.create(s"$tmp/${java.util.UUID.randomUUID}.parquet"),
        _ => fail("Parquet needs no other writer")
      )
      .files
      .asScala
      .toSeq
  }
}
