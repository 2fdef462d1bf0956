package dev.serac.it

import dev.serac.it.harness.{Backend, SeracSuite}
import dev.serac.it.model.{Model, RandomChanges, RandomWrites}
import dev.serac.it.model.Model.Choice
import java.nio.file.{Files, Paths}
import java.nio.file.attribute.FileTime
import scala.collection.mutable
import scala.util.Random

/** Whatever upkeep runs, each snapshot that is left reads its own rows, and no file is left over. */
class RandomUpkeepSuite extends SeracSuite {
  override def backend: Backend = Backend.local

  private def call(procedure: String, arguments: String*) =
    s"CALL lakehouse.system.$procedure(${(s"table => '$ns.t'" +: arguments).mkString(", ")})"
  private def expire(keep: Int) =
    call("expire_snapshots", "older_than => TIMESTAMP '2999-01-01'", s"retain_last => $keep")
  private val RewriteAll = "options => map('rewrite-all', 'true')"

  private def refs: Map[String, String] =
    rows(s"SELECT name, snapshot_id FROM $db.t.refs")
      .map(_.split(" \\| "))
      .map(cells => cells(0) -> cells(1))
      .toMap

  for (seed <- Model.seeds(quick = 2))
    test(s"random writes, refs, rollbacks and upkeep, with seed $seed") {
      val random = new Random(seed * 7919)
      val writes = new RandomWrites(random)
      val first = writes.insert("t", Model.Empty)
      val properties = s"'format-version' = '${2 + seed % 2}', ${RandomChanges.modes(random)}"
      sql(
        s"CREATE TABLE t ${Model.Columns} PARTITIONED BY (bucket(2, id)) TBLPROPERTIES ($properties)",
        first.statement
      )
      var heads = refs
      val models = mutable.Map(heads("main") -> first.after)

      for (number <- 1 to 24) {
        val branch = random.pick(heads.keys.filterNot(_.startsWith("tag")).toSeq.sorted)
        val snapshot =
          random.pick(rows(s"SELECT snapshot_id FROM $db.t.snapshots ORDER BY committed_at"))
        val write = writes.next(s"$db.t.branch_$branch", models(heads(branch)))
        val statement = random.nextInt(14) match {
          case 0 => s"ALTER TABLE t CREATE BRANCH side$number AS OF VERSION $snapshot"
          case 1 => s"ALTER TABLE t CREATE OR REPLACE TAG tag AS OF VERSION $snapshot"
          case 2 if branch != "main" => s"ALTER TABLE t DROP BRANCH $branch"
          case 3 => call("set_current_snapshot", s"snapshot_id => $snapshot")
          case 4 => call("rewrite_data_files", RewriteAll)
          case 5 => call("rewrite_position_delete_files", RewriteAll)
          case 6 => call(random.pick(Seq("rewrite_manifests", "maintain")))
          case 7 | 8 => expire(1 + random.nextInt(3))
          case _ => write.statement
        }
        withClue(s"Step $number: $statement\n") {
          sql(statement)
          val retained = rows(s"SELECT snapshot_id FROM $db.t.snapshots")
          val rowsOfNewSnapshots =
            if (statement == write.statement) write.after else models(heads("main"))
          retained.foreach(models.getOrElseUpdate(_, rowsOfNewSnapshots))
          heads = refs
          check(
            retained.map(id => s"SELECT $id, * FROM t VERSION AS OF $id").mkString(" UNION ALL "),
            retained.flatMap(id => models(id).lines.map(line => s"$id | $line")): _*
          )
        }
      }

      sql(expire(1))
      assertResult(referencedFiles, "after expiry")(storedFiles("t").toSet)
      storage.write(location("t") + "/data/stray.parquet", Array[Byte](1))
      storedFiles("t").foreach(file =>
        Files.setLastModifiedTime(Paths.get(file.stripPrefix("file:")), FileTime.fromMillis(0))
      )
      sql(call("remove_orphan_files"))
      assertResult(referencedFiles, "after orphan removal")(storedFiles("t").toSet)
      agree("t")
    }

  /** As Apache Iceberg finds them. */
  private def referencedFiles: Set[String] = {
    val sources = Seq(
      "file_path" -> "all_files",
      "path" -> "all_manifests",
      "manifest_list" -> "snapshots",
      "file" -> "metadata_log_entries"
    )
    apache
      .rows(
        sources
          .map { case (column, table) => s"SELECT $column FROM $db.t.$table" }
          .mkString(" UNION ")
      )
      .toSet
  }
}
