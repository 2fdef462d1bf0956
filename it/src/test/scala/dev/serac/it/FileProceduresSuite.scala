package dev.serac.it

import java.nio.file.{Files, Path}
import java.nio.file.attribute.FileTime
import java.time.{Duration, Instant}

import scala.jdk.CollectionConverters._
import scala.util.Using

import dev.serac.it.harness.SeracSuite
import dev.serac.storage.Locations

/** rewrite_manifests, remove_orphan_files, rewrite_table_path, compute_partition_stats and verify_table. */
class FileProceduresSuite extends SeracSuite {
  private def call(procedure: String, more: String = "", table: String = "t") =
    s"CALL system.$procedure(table => '$table'$more)"

  /** Rows 1 to 11 but 5, in two partitions, with position deletes. */
  private def fill(formatVersion: Int = 2, folder: Path = tmp.resolve("here/t")): Unit = sql(
    s"""CREATE TABLE t (id BIGINT, part BIGINT) USING iceberg PARTITIONED BY (part) LOCATION '$folder'
      |TBLPROPERTIES ('format-version' = '$formatVersion', 'write.delete.mode' = 'merge-on-read')""".stripMargin,
    "INSERT INTO t SELECT id, id % 2 FROM range(0, 6, 1, 1)",
    "INSERT INTO t SELECT id, id % 2 FROM range(6, 12, 1, 1)",
    "DELETE FROM t WHERE id IN (0, 5)"
  )

  private def filesIn(folder: Path): Seq[Path] =
    Using.resource(Files.walk(folder))(_.iterator.asScala.filter(Files.isRegularFile(_)).toList)

  private def stray(file: Path): Path = {
    Files.createDirectories(file.getParent)
    Files.writeString(file, "stray")
  }

  private def ageAll(): Unit =
    filesIn(tmp).foreach(
      Files.setLastModifiedTime(_, FileTime.from(Instant.now.minus(Duration.ofDays(9))))
    )

  private def pathOf(query: String): Path = Locations.localPath(value(query))

  test("rewrite_manifests splits by partition, and keeps row ids and deletes") {
    fill(3)
    val before = rows("SELECT id, _row_id FROM t")
    val bytes = long(s"SELECT sum(length) FROM $db.t.manifests WHERE content = 0")
    sql(
      s"ALTER TABLE t SET TBLPROPERTIES ('commit.manifest.target-size-bytes' = '${bytes * 3 / 4}')"
    )

    check(call("rewrite_manifests", ", dry_run => true"), "2 | 2")
    check(s"SELECT count(*) FROM $db.t.snapshots", "3")
    check(call("rewrite_manifests"), "2 | 2")

    check(
      s"SELECT partition_summaries FROM $db.t.manifests WHERE content = 0",
      "[{false, false, 0, 0}]",
      "[{false, false, 1, 1}]"
    )
    apache.check("SELECT id, _row_id FROM t", before: _*)
    fails(call("rewrite_manifests", ", sort_by => array('prat')"), "prat.*part")
  }

  test("remove_orphan_files sees through links and spellings, and leaves hidden files") {
    val real = Files.createDirectories(tmp.resolve("real"))
    fill(folder = Files.createSymbolicLink(tmp.resolve("link"), real).resolve("t"))
    val kept = filesIn(real) :+ stray(real.resolve("t/_checkpoint/0"))
    val orphan = stray(real.resolve("t/data/part=1/old.parquet"))
    ageAll()

    check(call("remove_orphan_files", s", location => 'file://$real/t/'"), s"file://$orphan")

    assert(filesIn(real).toSet == kept.toSet)
  }

  test("remove_orphan_files refuses where it could take files that are in use") {
    fill()
    val orphan = stray(tmp.resolve("here/t/data/old.parquet"))
    ageAll()

    fails(
      call("remove_orphan_files", ", older_than => current_timestamp() - INTERVAL 23 HOURS"),
      "24 hours"
    )
    fails(
      call("remove_orphan_files", s", location => '$tmp/here'"),
      "more than the table's own folder"
    )
    sql(
      s"CREATE TABLE other (id INT) USING iceberg TBLPROPERTIES ('write.data.path' = '$tmp/here/t/data')"
    )
    fails(call("remove_orphan_files"), "other")
    sql("DROP TABLE other", "ALTER TABLE t SET TBLPROPERTIES ('gc.enabled' = 'false')")
    fails(call("remove_orphan_files"), "gc.enabled")

    assert(Files.exists(orphan))
  }

  test("remove_orphan_files asks what to do with a known path in another store") {
    fill()
    val listed =
      "hdfs://elsewhere" + pathOf(s"SELECT min(file_path) FROM $db.t.data_files").toRealPath()
    sql(
      s"CREATE TEMP VIEW inventory AS SELECT '$listed' AS file_path, TIMESTAMP '2001-01-01' AS last_modified"
    )
    def sweep(more: String) =
      call(
        "remove_orphan_files",
        s", dry_run => true, file_list_view => 'inventory', location => '${Locations.parent(listed)}'$more"
      )

    fails(sweep(""), "conflicting scheme or authority")
    check(sweep(", prefix_mismatch_mode => 'ignore'"))
    check(sweep(", prefix_mismatch_mode => 'DELETE'"), listed)
    check(
      sweep(
        ", equal_schemes => map('hdfs, viewfs', 'file'), equal_authorities => map('elsewhere', '')"
      )
    )
  }

  for (formatVersion <- Seq(2, 3)) {
    test(s"a format $formatVersion table copied in two steps is whole at its new place") {
      def copy(more: String): (String, Seq[String]) = {
        val result = spark
          .sql(
            call(
              "rewrite_table_path",
              s", source_prefix => '$tmp/here', target_prefix => '$tmp/far, away'$more"
            )
          )
          .head()
        val plan = spark.read.csv(result.getString(1)).collect().toSeq
        for (line <- plan) {
          Files.createDirectories(Locations.localPath(line.getString(1)).getParent)
          Files.copy(Locations.localPath(line.getString(0)), Locations.localPath(line.getString(1)))
        }
        (result.getString(0), plan.map(_.getString(1)))
      }
      fill(formatVersion)
      val (first, _) = copy("")
      sql("INSERT INTO t VALUES (20, 0)", "DELETE FROM t WHERE id = 7")

      val (last, added) = copy(s", start_version => '$first'")
      sql(
        "DROP TABLE t PURGE",
        s"CALL system.register_table('moved', '$tmp/far, away/t/metadata/$last')"
      )

      assert(added.count(_.contains("/data/")) == 2)
      check(call("verify_table", table = "moved"))
      apache.check("SELECT count(*), sum(id) FROM moved", "10 | 74")
    }
  }

  test("partition statistics count vectors, and Apache Iceberg builds on them") {
    fill(3)
    def stats(file: String) = rows(
      spark.read
        .parquet(file)
        .select("partition.part", "data_record_count", "dv_count", "total_record_count")
    )
    val ours = value(call("compute_partition_stats"))

    assert(stats(ours) == Seq("0 | 6 | 1 | 5", "1 | 6 | 1 | 5"))
    check(call("compute_partition_stats"), ours)
    sql("INSERT INTO t VALUES (20, 0)")
    val theirs = apache.value(call("compute_partition_stats", table = s"$ns.t"))
    assert(stats(theirs).map(_.take(9)) == Seq("0 | 7 | 1", "1 | 6 | 1"))
  }

  test("verify_table names each damaged file, also those that are cached") {
    fill(3)
    check(call("verify_table"))
    val data = rows(s"SELECT file_path FROM $db.t.data_files ORDER BY 1").map(Locations.localPath)
    val vector = pathOf(s"SELECT min(file_path) FROM $db.t.delete_files")
    val list = pathOf(s"SELECT min_by(manifest_list, committed_at) FROM $db.t.snapshots")
    Files.delete(data(0))
    Files.write(data(1), Files.readAllBytes(data(1)).dropRight(1))
    Files.write(vector, Files.readAllBytes(vector).updated(20, 99.toByte))
    Files.write(list, Files.readAllBytes(list).take(100))

    val found = spark
      .sql(call("verify_table"))
      .collect()
      .map(row => Locations.localPath(row.getString(0)) -> row.getString(1))

    assert(
      found.toSet == Set(
        data(0) -> "data file",
        data(1) -> "data file",
        vector -> "deletion vector",
        list -> "manifest list"
      )
    )
  }
}
