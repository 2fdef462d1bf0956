package dev.serac.it

import java.nio.file.{Files, Path, Paths}
import java.util.regex.Pattern

import scala.util.Try

import dev.serac.it.harness.{Backend, Engine, SeracSuite}
import dev.serac.scan.ManifestStore

/** Each kind of file is removed or cut, and then put back. */
class DamageSuite extends SeracSuite {
  override def backend: Backend = Backend.local

  private val Query = "SELECT id FROM t"
  private val Rows = Seq("0", "1", "3")

  /** In an order in which no failed read leaves a later file in a cache. */
  private val Kinds = Seq(
    "max_by(file, timestamp) FROM %s.metadata_log_entries",
    "max_by(manifest_list, committed_at) FROM %s.snapshots",
    "path FROM %s.manifests WHERE content = 0",
    "path FROM %s.manifests WHERE content = 1",
    "file_path FROM %s.delete_files",
    "file_path FROM %s.data_files"
  )

  private val Harms: Seq[Path => Unit] = Seq(
    Files.delete,
    file => Files.write(file, Files.readAllBytes(file).take(10)),
    file => Files.write(file, Array.emptyByteArray)
  )

  private def load(formatVersion: Int): Seq[Path] = {
    sql(
      s"""CREATE TABLE t TBLPROPERTIES ('format-version' = '$formatVersion',
        'write.delete.mode' = 'merge-on-read') AS SELECT id FROM range(0, 4, 1, 1)""",
      "DELETE FROM t WHERE id = 2"
    )
    Kinds.map(kind => Paths.get(value("SELECT " + kind.format(s"$db.t")).stripPrefix("file:")))
  }

  private def harmed(file: Path, harm: Path => Unit)(body: => Any): Unit = {
    val whole = Files.readAllBytes(file)
    harm(file)
    try withClue(s"With $file harmed: ")(body)
    finally Files.write(file, whole)
  }

  private def naming(file: Path): String =
    s"^(?=.*${Pattern.quote(file.getFileName.toString)})(?=.*table (lakehouse\\.)?$ns\\.t\\b)(?=.*restore)"

  private def newProcess(): Engine = {
    ManifestStore.forgetAll()
    newSession()
  }

  for (formatVersion <- Seq(2, 3))
    test(s"the error names the file, the table and a way back, on format $formatVersion") {
      val files = load(formatVersion)
      for (file <- files; harm <- Harms) harmed(file, harm)(newProcess().fails(Query, naming(file)))

      // A cache holds what was read while it was whole, so it may answer, but only rightly.
      for (file <- files) {
        check(Query, Rows: _*)
        harmed(file, Harms(1)) {
          Try(rows(Query)).fold(
            error => failsWith(naming(file))(throw error),
            read => assert(read.sorted == Rows)
          )
        }
      }
    }

  test("a table whose last delete file is lost is rolled back, and is whole after an expiry") {
    Files.delete(load(2)(4))
    val first = value(s"SELECT min_by(snapshot_id, committed_at) FROM $db.t.snapshots")
    assert(rows("CALL system.verify_table('t')").size == 1)

    sql(
      s"CALL system.rollback_to_snapshot('t', $first)",
      "CALL system.expire_snapshots('t', older_than => TIMESTAMP '2200-01-01')"
    )

    check("CALL system.verify_table('t')")
    check(Query, "0", "1", "2", "3")
  }

  test("a table whose metadata file is lost is registered again from the one before") {
    val current = load(2).head
    val previous = value(s"SELECT min_by(file, timestamp) FROM $db.t.metadata_log_entries")
    Files.delete(current)

    val engine = newProcess()
    engine.sql("DROP TABLE t", s"CALL system.register_table('t', '$previous')")

    engine.check(Query, "0", "1", "2", "3")
  }
}
