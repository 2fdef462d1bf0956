package dev.serac.it

import java.nio.file.{Files, Path}
import java.util.{List => JavaList, Map => JavaMap, UUID}
import java.util.concurrent.atomic.AtomicReference

import dev.serac.commit.snapshot.SnapshotChange
import dev.serac.format.{DataFile, Field, FileFormat, ReservedFields, Schema}
import dev.serac.it.harness.{Backend, SeracSuite, StoredBytes}
import dev.serac.parquet.ParquetSettings
import dev.serac.spark.SeracCatalog
import dev.serac.spark.encode.ParquetRowWriter
import dev.serac.spark.session.OpenTable
import dev.serac.storage.Locations
import org.apache.spark.sql.Row
import org.apache.spark.sql.catalyst.InternalRow
import org.apache.spark.sql.connector.catalog.Identifier
import org.apache.spark.unsafe.types.UTF8String.fromString

/** The person to forget is aaron, whose id is 1. */
class EraseSuite extends SeracSuite {
  override def backend: Backend = Backend.local

  private val MergeOnRead =
    "'write.update.mode'='merge-on-read', 'write.delete.mode'='merge-on-read'"

  private def folder: Path = tmp.resolve("t")

  private def create(clauses: String = ""): Unit = sql(
    s"CREATE TABLE t (id INT, email STRING) LOCATION '$folder' $clauses",
    "INSERT INTO t SELECT /*+ COALESCE(1) */ * FROM VALUES (1, 'aaron'), (2, 'bea'), (3, 'cy')"
  )

  private def call(where: String, more: String = "") =
    s"""CALL lakehouse.system.erase_rows('$ns.t', "$where"$more)"""

  private def erase(where: String = "id = 1"): Row = {
    assert(traces.nonEmpty)
    val report = spark.sql(call(where)).head()
    assert(traces.isEmpty)
    report
  }

  private def traces = StoredBytes.holding("aaron", folder)

  private def ids(ref: String, expected: Int*): Unit =
    for (engine <- Seq(serac, apache))
      engine.check(s"SELECT id FROM t VERSION AS OF '$ref'", expected.map(_.toString): _*)

  private def open(): OpenTable = spark.sessionState.catalogManager
    .catalog("lakehouse")
    .asInstanceOf[SeracCatalog]
    .open(Identifier.of(Array(ns), "t"))

  /** An uncommitted file in the table's folder, with the table's field ids. */
  private def stray(values: String, content: DataFile.Content = DataFile.Content.DATA) = {
    sql(
      s"CREATE OR REPLACE TABLE s AS SELECT /*+ COALESCE(1) */ * FROM VALUES $values r(id, email)"
    )
    val source = Locations.localPath(value(s"SELECT file_path FROM $db.s.files"))
    val file = Files.copy(source, folder.resolve(s"data/${UUID.randomUUID}.parquet"))
    DataFile
      .builder(content, file.toString, FileFormat.PARQUET)
      .recordCount(long("SELECT count(*) FROM s"))
      .fileSizeBytes(Files.size(file))
  }

  private def commit(table: OpenTable, file: DataFile.Builder): Unit = table.committer
    .commit(table.table, SnapshotChange.builder().adopt(JavaList.of(file.build())).build())

  for (version <- 1 to 3)
    test(s"format $version: no ref keeps the rows, and each keeps its other rows and its masks") {
      create(
        s"TBLPROPERTIES ('format-version'='$version'${if (version > 1) s", $MergeOnRead" else ""})"
      )
      sql(
        "ALTER TABLE t CREATE TAG launch RETAIN 30 DAYS",
        "UPDATE t SET email = 'aaron2' WHERE id = 1",
        "DELETE FROM t WHERE id = 2",
        "ALTER TABLE t CREATE BRANCH trial",
        s"INSERT INTO $db.t.branch_trial VALUES (4, 'dee')"
      )
      val lineage = "SELECT id, _row_id, _last_updated_sequence_number FROM t WHERE id > 1"
      val before = if (version == 3) rows(lineage) else Nil

      val report = erase("lower(email) LIKE 'aaron%'")

      assert(report.getAs[String]("moved_refs") == "launch, main, trial")
      assert(report.getAs[Int]("dropped_snapshots_count") == 4)
      ids("main", 3)
      ids("launch", 2, 3)
      ids("trial", 3, 4)
      if (version == 3) Seq(serac, apache).foreach(_.check(lineage, before: _*))
      check(s"SELECT max_reference_age_in_ms FROM $db.t.refs WHERE name = 'launch'", "2592000000")
      assert(spark.sql(call("email = 'aaron'")).head().getAs[Int]("dropped_snapshots_count") == 0)
      sql(s"CALL lakehouse.system.fast_forward('$ns.t', 'main', 'trial')")
      apache.sql("DELETE FROM t WHERE id = 3")
      ids("main", 4)
    }

  for (version <- 2 to 3)
    test(s"format $version: a partition's value leaves folders, summaries and delete files") {
      sql(
        s"""CREATE TABLE t (id INT, email STRING) PARTITIONED BY (email) LOCATION '$folder'
            TBLPROPERTIES ('format-version'='$version', $MergeOnRead,
              'write.summary.partition-limit'='9', 'write.metadata.previous-versions-max'='7')""",
        "INSERT INTO t VALUES (2, 'bea'), (12, 'bea')"
      )
      val first = value(s"SELECT snapshot_id FROM $db.t.snapshots")
      apache.sql(
        "INSERT INTO t VALUES (1, 'aaron'), (11, 'aaron')",
        "DELETE FROM t WHERE id % 100 > 10"
      )
      val properties = rows("SHOW TBLPROPERTIES t").filterNot(_.startsWith("current-snapshot"))

      erase("email = 'aaron'")

      ids("main", 2)
      check(s"SELECT id FROM t VERSION AS OF $first", "2", "12")
      assert(rows("SHOW TBLPROPERTIES t").filterNot(_.startsWith("current-snapshot")) == properties)
      agree("t")
    }

  test("the bounds of a file that was deleted and expired go too") {
    create()
    sql(
      "DELETE FROM t WHERE id = 1",
      s"CALL lakehouse.system.expire_snapshots('$ns.t', TIMESTAMP '2999-01-01 00:00:00')"
    )
    assert(erase().getAs[Long]("erased_rows_count") == 0)
    ids("main", 2, 3)
  }

  test("an equality delete on another column goes, and what it masked stays masked") {
    create()
    sql("INSERT INTO t SELECT /*+ COALESCE(1) */ * FROM VALUES (4, 'dee'), (5, 'eve')")
    val keys = stray("(0, 'aaron'), (0, 'bea'), (0, 'dee')", DataFile.Content.EQUALITY_DELETES)
    commit(open(), keys.equalityIds(JavaList.of[Integer](2)))
    sql("INSERT INTO t VALUES (6, 'dee')")

    erase()

    ids("main", 3, 5, 6)
  }

  test("a position delete's copy of the row goes, also when its data file is long gone") {
    create()
    val table = open()
    val row = Field.optional(ReservedFields.DELETE_ROW_ID, "row", table.schema.asStruct)
    val writer = new ParquetRowWriter(
      storage.create(s"$folder/data/deletes.parquet"),
      Schema.of(ReservedFields.DELETE_FILE_PATH, ReservedFields.DELETE_POSITION, row),
      ParquetSettings.of(table.metadata, JavaMap.of())
    )
    def delete(file: String, id: Int, email: String): Unit =
      writer.write(InternalRow(fromString(file), 1L, InternalRow(id, fromString(email))))
    val data = value(s"SELECT file_path FROM $db.t.files")
    delete(data, 2, "bea")
    delete(Locations.join(Locations.parent(data), "gone.parquet"), 7, "dora")
    commit(table, writer.finish().as(DataFile.Content.POSITION_DELETES))
    assert(StoredBytes.holding("dora", folder).nonEmpty)

    sql(call("id = 7"))

    assert(StoredBytes.holding("dora", folder).isEmpty)
    ids("main", 1, 3)
  }

  test("a nested condition finds the rows in Avro files too") {
    sql(
      s"""CREATE TABLE t (id INT, who STRUCT<names: ARRAY<STRING>>) LOCATION '$folder'
          TBLPROPERTIES ('write.format.default'='avro')""",
      """INSERT INTO t SELECT /*+ COALESCE(1) */ * FROM VALUES
         (1, named_struct('names', array('aaron'))), (2, named_struct('names', array('bea'))), (3, NULL)"""
    )
    erase("exists(who.names, n -> n = 'aaron') OR upper(who.names[0]) BETWEEN 'X' AND 'Y'")
    ids("main", 2, 3)
  }

  test("what another writer commits during the search is searched too") {
    create()
    val (table, file) = (open(), stray("(1, 'aaron2'), (4, 'dee')"))
    EraseSuite.duringSearch.set(() => commit(table, file))
    spark.udf.register("meddle", (id: Int) => { EraseSuite.meddle(); id })

    erase("meddle(id) = 1")

    ids("main", 2, 3, 4)
  }

  test("a tag keeps the columns and types of its day, and is searched under its own names") {
    create()
    sql(
      "ALTER TABLE t CREATE TAG old",
      "ALTER TABLE t ALTER COLUMN id TYPE BIGINT",
      "ALTER TABLE t DROP COLUMN email",
      "ALTER TABLE t ADD COLUMN email STRING",
      "ALTER TABLE t CREATE BRANCH idle",
      "INSERT INTO t VALUES (4, 'dee'), (5, 'aaron')"
    )

    erase("email = 'aaron'")

    apache.check("SELECT * FROM t VERSION AS OF 'old'", "2 | bea", "3 | cy")
    apache.check("SELECT * FROM t", "1 | NULL", "2 | NULL", "3 | NULL", "4 | dee")
    ids("idle", 1, 2, 3)
  }

  test("a staged write is cleaned, and can still be published") {
    create("TBLPROPERTIES ('write.wap.enabled'='true')")
    withConf("spark.wap.id" -> "audit")(sql("INSERT INTO t VALUES (1, 'aaron2'), (4, 'dee')"))
    sql("INSERT INTO t VALUES (5, 'eve')")

    erase()

    sql(s"CALL lakehouse.system.publish_changes('$ns.t', 'audit')")
    ids("main", 2, 3, 4, 5)
  }

  test("a running write is left alone unless an orphan has to go, and then cannot commit") {
    create()
    val (early, harmless) = (open(), stray("(4, 'dee')"))
    erase()
    commit(early, harmless)

    val (late, guilty) = (open(), stray("(1, 'aaron'), (5, 'eve')"))
    Files.writeString(folder.resolve("data/half-written.parquet"), "aaron")
    erase()

    failsWith("erase_rows has deleted uncommitted files")(commit(late, guilty))
    ids("main", 2, 3, 4)
  }

  test("a run that could not delete a file is finished by the next, whatever its condition") {
    create()
    // The log's files are never read, and a full folder in the place of one cannot be deleted.
    val oldest = Locations.localPath(open().metadata.metadataLog.get(0).location)
    Files.delete(oldest)
    val obstacle = Files.createDirectories(oldest.resolve("obstacle"))

    fails(call("id = 1"), "not finished.*Run erase_rows again")

    ids("main", 2, 3)
    Files.delete(obstacle)
    Files.delete(oldest)
    Files.writeString(oldest, "aaron")
    stray("(1, 'aaron')")
    erase("id = 99")
    assert(!rows("SHOW TBLPROPERTIES t").exists(_.matches(".*(pending|previous-versions).*")))
    ids("main", 2, 3)
  }

  test("a dry run reports the same, and changes nothing") {
    create()
    val before = storedFiles("t")
    val planned = spark.sql(call("id = 1", ", true")).head()
    assert(storedFiles("t") == before)
    assert(planned.toSeq.init == erase().toSeq.init)
  }

  test("what cannot be promised is refused") {
    create()
    fails(call("rand() < 0.5"), "not deterministic")
    fails(call("id = (SELECT max(id) FROM range(3))"), "subquery")
    fails(call("name = 'x'"), "name.*cannot be resolved")
    sql("ALTER TABLE t SET TBLPROPERTIES ('gc.enabled'='false')")
    fails(call("id = 1"), "gc.enabled")
    sql("ALTER TABLE t SET TBLPROPERTIES ('gc.enabled'='true')")
    sql(s"CALL lakehouse.system.register_table('$ns.twin', '${open().table.metadataLocation}')")
    fails(call("id = 1"), "twin")
    sql("DROP TABLE twin")
    val foreign = stray("(1, 'aaron')").location(value(s"SELECT file_path FROM $db.s.files"))
    commit(open(), foreign)
    fails(call("id = 1"), "outside its folders")
    ids("main", 1, 1, 2, 3)
  }
}

object EraseSuite {
  private val duringSearch = new AtomicReference[Runnable]

  private def meddle(): Unit = Option(duringSearch.getAndSet(null)).foreach(_.run())
}
