package dev.serac.it.promises

import java.nio.file.Files

import dev.serac.it.harness.Engine

/**
 * Writes one of everything that Serac stores. `OldTablesSuite` expects the same rows of every
 * release, so add tables here, and leave these as they are.
 */
object Samples {
  val Formats: Seq[Int] = 1 to 3

  def write(lakehouse: KeptLakehouse): Unit = {
    val serac = lakehouse.serac
    Formats.foreach(history(serac, _))
    types(serac)
    catalog(serac)
    streams(lakehouse)
    erasure(lakehouse)
  }

  def copyAppends(lakehouse: KeptLakehouse): Unit = lakehouse.stream("events", Seq("id"), "copies")

  def copyChanges(lakehouse: KeptLakehouse): Unit =
    lakehouse.stream("events.changes", Seq("id", "_change_ordinal AS ordinal"), "feed")

  /** Spliced files, masks where the format has them, and changed columns and partitioning. */
  private def history(serac: Engine, format: Int): Unit = {
    val table = s"v$format"
    val masks = if (format == 1) "copy-on-write" else "merge-on-read"
    serac.sql(
      s"""CREATE TABLE $table (id INT NOT NULL, region STRING, label STRING) PARTITIONED BY (region)
        |TBLPROPERTIES ('format-version' = '$format', 'write.delete.mode' = '$masks',
        |  'write.wap.enabled' = 'true', 'serac.splice.enabled' = 'true')""".stripMargin,
      s"""INSERT INTO $table
        |VALUES (1, 'north', 'a'), (2, 'north', 'b'), (3, 'south', 'c'), (4, 'south', 'd')""".stripMargin,
      s"ALTER TABLE $table CREATE TAG loaded",
      s"UPDATE $table SET label = 'A' WHERE id = 1",
      s"DELETE FROM $table WHERE id = 3",
      s"ALTER TABLE $table RENAME COLUMN label TO name",
      s"ALTER TABLE $table ALTER COLUMN id TYPE BIGINT",
      s"ALTER TABLE $table ADD PARTITION FIELD bucket(4, id)",
      s"ALTER TABLE $table WRITE ORDERED BY id DESC",
      s"ALTER TABLE $table CREATE BRANCH audit WITH SNAPSHOT RETENTION 2 SNAPSHOTS",
      s"INSERT INTO kept.$table.branch_audit VALUES (5, 'east', 'e')",
      s"""INSERT INTO $table WITH ('serac.txn.app-id' = 'nightly', 'serac.txn.version' = '7')
        |VALUES (6, 'west', 'f')""".stripMargin,
      s"CALL system.compute_table_stats('$table')",
      s"CALL system.compute_partition_stats('$table')"
    )
    serac.withConf("spark.wap.id" -> "staged") {
      serac.sql(s"INSERT INTO $table VALUES (7, 'west', 'g')")
    }
  }

  /** A row in each kind of file, and the types and defaults of format 3. */
  private def types(serac: Engine): Unit = {
    val row = """true AS yes, 1.5F AS f, double('NaN') AS d, 12.34 AS price, X'00FF' AS bytes,
      |DATE '1969-12-31' AS day, TIMESTAMP '2026-01-02 03:04:05.678901' AS instant,
      |TIMESTAMP_NTZ '2026-01-02 03:04:05' AS clock,
      |named_struct('tags', array('é', NULL), 'counts', map('k', 1)) AS nested""".stripMargin
    serac.sql(
      s"CREATE TABLE types AS SELECT $row",
      s"INSERT INTO types WITH ('write-format' = 'orc') SELECT $row",
      s"INSERT INTO types WITH ('write-format' = 'avro') SELECT $row",
      """CREATE TABLE variants (body VARIANT) TBLPROPERTIES ('format-version' = '3',
        |  'write.parquet.shred-variants' = 'true', 'write.metadata.compression-codec' = 'gzip')""".stripMargin,
      """INSERT INTO variants VALUES (parse_json('{"x": 3}'))""",
      "ALTER TABLE variants ADD COLUMN state STRING DEFAULT 'open'"
    )
  }

  private def catalog(serac: Engine): Unit = serac.sql(
    "ALTER NAMESPACE kept SET PROPERTIES ('team' = 'data')",
    "CREATE VIEW northern (n) AS SELECT id FROM v2 WHERE region = 'north'",
    "CREATE TABLE dropped AS SELECT 42 AS id",
    "DROP TABLE dropped"
  )

  /** Both streams stop as after a crash between the table's commit and Spark's note of it. */
  private def streams(lakehouse: KeptLakehouse): Unit = {
    lakehouse.serac.sql("CREATE TABLE events (id INT)")
    for (id <- 1 to 2) {
      lakehouse.serac.sql(s"INSERT INTO events VALUES ($id)")
      copyAppends(lakehouse)
      copyChanges(lakehouse)
    }
    for (name <- Seq("copies", "feed")) {
      Files.delete(lakehouse.checkpoint(name).resolve("commits/1"))
    }
  }

  private def erasure(lakehouse: KeptLakehouse): Unit = {
    lakehouse.serac.sql("CREATE TABLE people AS SELECT id FROM range(0, 3, 1, 1)")
    val engine = lakehouse.seracThatCannotDelete
    engine.fails("CALL system.erase_rows('people', 'id = 1')", "delete")
    assert(engine.rows("SHOW TBLPROPERTIES people").exists(_.startsWith("serac.erasure.pending")))
  }
}
