package dev.serac.it

import java.util.{List => JavaList}

import scala.util.Random

import dev.serac.commit.snapshot.SnapshotChange
import dev.serac.format.{DataFile, FileFormat}
import dev.serac.it.harness.SeracSuite
import dev.serac.spark.SeracCatalog
import org.apache.spark.sql.connector.catalog.Identifier

class ChangeFeedSuite extends SeracSuite with Streams {
  private def create(version: Int, mode: String): Unit = {
    val modes = Seq("update", "delete", "merge").map(kind => s"'write.$kind.mode' = '$mode'")
    sql(
      s"""CREATE TABLE t (id INT, v INT) PARTITIONED BY (bucket(2, id))
        |TBLPROPERTIES ('format-version' = '$version', ${modes.mkString(", ")})""".stripMargin
    )
  }

  private def changes(options: String = "", where: String = "true"): String =
    s"SELECT _change_ordinal, _change_type, id, v FROM $db.t.changes $options WHERE $where"

  /** Commits as Flink does: the new rows, and equality deletes of their keys. */
  private def upsert(values: String): Unit = {
    def written(content: DataFile.Content): DataFile.Builder = {
      sql(
        s"CREATE OR REPLACE TABLE staged AS SELECT /*+ COALESCE(1) */ * FROM VALUES $values AS r(id, v)"
      )
      val file = spark.table(s"$db.staged.files").head()
      DataFile
        .builder(content, file.getAs[String]("file_path"), FileFormat.PARQUET)
        .recordCount(file.getAs[Long]("record_count"))
        .fileSizeBytes(file.getAs[Long]("file_size_in_bytes"))
    }
    val files = JavaList.of(
      written(DataFile.Content.DATA).build(),
      written(DataFile.Content.EQUALITY_DELETES).equalityIds(JavaList.of[Integer](1)).build()
    )
    val catalog = spark.sessionState.catalogManager.catalog("lakehouse").asInstanceOf[SeracCatalog]
    val table = catalog.open(Identifier.of(Array(ns), "t"))
    table.committer.commit(table.table, SnapshotChange.builder().adopt(files).build())
  }

  test("without delete files, the feed is Apache Iceberg's") {
    create(2, "copy-on-write")
    sql("INSERT INTO t VALUES (1, 0), (2, 0), (3, 0)")
    val first = head("t")
    sql("UPDATE t SET v = 1 WHERE id = 2")
    compact("t")
    sql("DELETE FROM t WHERE id = 1", "ALTER TABLE t ADD COLUMN note STRING")

    agreeOn(s"SELECT * FROM $db.t.changes")
    agreeOn(s"SELECT id, _file, _pos, _spec_id, _partition, _deleted FROM $db.t.changes")
    agreeOn(changes(s"WITH ('start-snapshot-id' = '$first')", "id = 2"))
    agreeOn(changes(s"WITH ('end-snapshot-id' = '$first')"))
    agreeOn(changes("WITH ('start-timestamp' = '1', 'end-timestamp' = '2')"))
  }

  for (version <- Seq(2, 3)) {
    test(s"format $version: only rows that a commit masks or removes are deleted, and only once") {
      create(version, "merge-on-read")
      sql("INSERT INTO t SELECT id, 0 FROM range(6)")
      apache.sql("DELETE FROM t WHERE id = 1")
      sql(
        "UPDATE t SET v = 1 WHERE id = 2",
        "DELETE FROM t WHERE id IN (0, 3, 4)",
        "TRUNCATE TABLE t"
      )

      check(
        changes(where = "_change_ordinal > 0"),
        "1 | DELETE | 1 | 0",
        "2 | DELETE | 2 | 0",
        "2 | INSERT | 2 | 1",
        "3 | DELETE | 0 | 0",
        "3 | DELETE | 3 | 0",
        "3 | DELETE | 4 | 0",
        "4 | DELETE | 2 | 1",
        "4 | DELETE | 5 | 0"
      )
      check(s"SELECT count(*) FROM $db.t.changes WHERE _change_type = 'DELETE'", "7")
    }
  }

  test("an upsert by equality deletes shows the old row once, and the new one") {
    sql("CREATE TABLE t (id INT, v INT)", "INSERT INTO t VALUES (1, 0), (2, 0), (NULL, 0), (4, 0)")

    upsert("(1, 1), (NULL, 1), (9, 1)")
    upsert("(1, 2)")

    check(
      changes(where = "_change_ordinal > 0"),
      "1 | DELETE | 1 | 0",
      "1 | DELETE | NULL | 0",
      "1 | INSERT | 1 | 1",
      "1 | INSERT | NULL | 1",
      "1 | INSERT | 9 | 1",
      "2 | DELETE | 1 | 1",
      "2 | INSERT | 1 | 2"
    )
    assert(
      apache.rows("SELECT * FROM t").sorted == Seq("1 | 2", "2 | 0", "4 | 0", "9 | 1", "NULL | 1")
    )
  }

  for (seed <- Seq(1, 2)) {
    test(s"applying the feed of random commits gives the table (seed $seed)") {
      val random = new Random(seed)
      create(1 + seed, "merge-on-read")
      sql("INSERT INTO t SELECT id, 0 FROM range(40)")
      for (step <- 1 to 8) {
        val some = s"id % ${3 + random.nextInt(5)} = ${random.nextInt(3)}"
        val mode = if (random.nextInt(3) == 0) "copy-on-write" else "merge-on-read"
        sql(s"ALTER TABLE t SET TBLPROPERTIES ('write.update.mode' = '$mode')")
        val engine = if (random.nextBoolean()) serac else apache
        random.nextInt(5) match {
          case 0 => engine.sql(s"INSERT INTO t SELECT id, $step FROM range(40) WHERE $some")
          case 1 => engine.sql(s"DELETE FROM t WHERE $some")
          case 2 => compact("t")
          case _ => engine.sql(s"UPDATE t SET v = $step WHERE $some")
        }
      }
      def side(kind: String) = rows(s"SELECT id, v FROM $db.t.changes WHERE _change_type = '$kind'")

      assert(side("INSERT").sorted == (side("DELETE") ++ apache.rows("SELECT * FROM t")).sorted)
    }
  }

  test("a stream keeps each commit in one batch, and counts ordinals across restarts") {
    create(3, "merge-on-read")
    sql("INSERT INTO t SELECT id, 0 FROM range(4)")
    val first = head("t")
    assert(batches("t.changes", "c", Map(OneFile)).map(_.size) == Seq(4))
    sql("UPDATE t SET v = 1 WHERE id = 2")
    val second = head("t")
    sql("DELETE FROM t WHERE id = 3")

    assert(
      batches("t.changes", "c", Map(OneFile)) == Seq(
        Seq(s"2 | 0 | DELETE | 1 | $second", s"2 | 1 | INSERT | 1 | $second"),
        Seq(s"3 | 0 | DELETE | 2 | ${head("t")}")
      )
    )
    assert(drain("t.changes", "late", "start-snapshot-id" -> first.toString).size == 3)
  }

  test("changes whose files have expired are never read in part") {
    create(2, "copy-on-write")
    sql("INSERT INTO t VALUES (1, 0), (2, 0)")
    val first = head("t")
    sql("UPDATE t SET v = 1", "INSERT INTO t VALUES (3, 0)")
    expire("t", keep = 2)

    check(changes(), "0 | INSERT | 3 | 0")
    fails(changes(s"WITH ('start-snapshot-id' = '$first')"), "has expired.*start-snapshot-id")
    assert(
      drain("t.changes", "c").map(_.take(14)) == Seq("1 | 1", "2 | 1", "3 | 0").map(_ + " | INSERT")
    )
  }

  test("a range that makes no sense is refused") {
    create(2, "copy-on-write")
    sql("INSERT INTO t VALUES (1, 0)")

    fails(changes("WITH ('start-snapshot-id' = '90210')"), "90210 is not a parent ancestor")
    fails(changes("WITH ('end-snapshot-id' = '90210')"), "Cannot find the end snapshot")
    fails(changes("WITH ('start-snapshot-id' = '1', 'start-timestamp' = '1')"), "Cannot set both")
    fails(changes(s"VERSION AS OF ${head("t")}"), "time travel")
  }
}
