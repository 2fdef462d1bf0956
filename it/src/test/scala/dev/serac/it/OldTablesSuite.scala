package dev.serac.it

import java.nio.file.{Files, Path, Paths}

import scala.jdk.StreamConverters._
import scala.util.Using

import dev.serac.it.promises.{KeptLakehouse, Samples}
import org.scalatest.funsuite.AnyFunSuite

/**
 * What any release has stored, every later one reads and writes on. Each zip in `promises/` holds
 * the `Samples` as the release of its name wrote them, and is never written again.
 *
 * With `SERAC_KEEP_RELEASE=1.2.3` in the environment, this build's samples are added.
 */
class OldTablesSuite extends AnyFunSuite {
  private val promises: Path =
    Paths.get(sys.props.getOrElse("serac.root", ".."), "it/src/test/resources/promises")
  private val releases =
    Using.resource(Files.list(promises))(_.toScala(Seq)).filter(_.toString.endsWith(".zip")).sorted

  private val Rows = Seq("1 | north | A", "2 | north | b", "4 | south | d", "6 | west | f")

  test("this build can write the samples") {
    val lakehouse = KeptLakehouse.empty()
    Samples.write(lakehouse)
    lakehouse.serac.check("SELECT * FROM v3", Rows: _*)

    for (release <- sys.env.get("SERAC_KEEP_RELEASE")) {
      val zip = promises.resolve(s"$release.zip")
      assert(!Files.exists(zip), "A release's samples are never written again.")
      lakehouse.pack(zip)
    }
  }

  test("the samples of the first release are kept") {
    assert(releases.contains(promises.resolve("0.1.0.zip")))
  }

  for (zip <- releases) {
    val release = zip.getFileName.toString.stripSuffix(".zip")
    lazy val lakehouse = KeptLakehouse.unpack(zip)
    lazy val serac = lakehouse.serac

    test(s"$release: types, file formats and defaults") {
      val row = "true | 1.5 | NaN | 12.34 | 00FF | 1969-12-31 | 2026-01-02 03:04:05.678901 | " +
        "2026-01-02 03:04:05 | {[é, null], {k -> 1}}"
      serac.check("SELECT * FROM types", row, row, row)
      serac.check("SELECT file_format FROM kept.types.files", "PARQUET", "ORC", "AVRO")
      serac.sql("INSERT INTO variants VALUES (parse_json('[1]'), 'new')")
      serac.check("SELECT * FROM variants", """{"x":3} | open""", "[1] | new")
    }

    test(s"$release: the catalog's namespace, view and dropped table") {
      assert(serac.rows("DESCRIBE NAMESPACE EXTENDED kept").exists(_.contains("(team,data)")))
      serac.check("SELECT n FROM northern WHERE n = 1", "1")
      serac.sql("ALTER VIEW northern AS SELECT 9 AS n", "CALL system.undrop_table('dropped')")
      serac.check("SELECT * FROM northern, dropped", "9 | 42")
    }

    test(s"$release: streams resume from their checkpoints, and repeat no batch") {
      serac.sql("INSERT INTO events VALUES (3)")
      Samples.copyAppends(lakehouse)
      Samples.copyChanges(lakehouse)
      serac.check("SELECT * FROM copies", "1", "2", "3")
      serac.check("SELECT * FROM feed", "1 | 0", "2 | 1", "3 | 2")
    }

    test(s"$release: an interrupted erasure is finished") {
      assert(lakehouse.dataFiles("people").size == 2)
      serac.sql("CALL system.erase_rows('people', 'id = 99')")
      assert(lakehouse.dataFiles("people").size == 1)
      assert(!serac.rows("SHOW TBLPROPERTIES people").exists(_.contains("pending")))
      serac.check("SELECT * FROM people", "0", "2")
    }

    for (format <- Samples.Formats) test(s"$release: format $format is read, and written on") {
      val table = s"v$format"
      serac.check(s"SELECT * FROM $table", Rows: _*)
      serac.check(s"SELECT id FROM $table WHERE region = 'south' OR id = 6", "4", "6")
      serac.check(s"SELECT label FROM $table VERSION AS OF 'loaded'", "a", "b", "c", "d")
      serac.check(s"SELECT id FROM $table VERSION AS OF 'audit'", "1", "2", "4", "5")
      val masks = Seq(Nil, Seq("PARQUET"), Seq("PUFFIN"))(format - 1)
      serac.check(s"SELECT file_format FROM kept.$table.delete_files", masks: _*)
      serac.check(s"CALL system.verify_table('$table')")
      def rowIds = serac.rows(s"SELECT id, _row_id FROM $table WHERE id IN (1, 4, 6)").sorted
      val lineage = Option.when(format == 3)(rowIds)

      serac.sql(
        s"""INSERT INTO $table WITH ('serac.txn.app-id' = 'nightly', 'serac.txn.version' = '7')
          |VALUES (6, 'west', 'again')""".stripMargin,
        s"CALL system.publish_changes('$table', 'staged')",
        s"""MERGE INTO $table t USING (VALUES (4, 'south', 'D'), (8, 'east', 'h') s(id, region, name)) s
          |ON t.id = s.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *""".stripMargin,
        s"DELETE FROM $table WHERE id = 2",
        s"CALL system.rewrite_data_files('$table', options => map('rewrite-all', 'true'))",
        s"CALL system.expire_snapshots('$table', TIMESTAMP '2999-01-01')"
      )

      for (engine <- Seq(serac, lakehouse.apache)) {
        engine.check(s"SELECT concat(id, name) FROM $table", "1A", "4D", "6f", "7g", "8h")
      }
      serac.check(s"SELECT label FROM $table VERSION AS OF 'loaded'", "a", "b", "c", "d")
      for (before <- lineage) assert(rowIds == before && !before.exists(_.endsWith("NULL")))
    }
  }
}
