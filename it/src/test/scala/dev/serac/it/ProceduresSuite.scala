package dev.serac.it

import dev.serac.it.harness.SeracSuite

/** What all procedures share, and those on snapshots. */
class ProceduresSuite extends SeracSuite {
  private val Everything = "older_than => current_timestamp() + INTERVAL 1 DAY"

  private def threeOverwrites(): Unit =
    sql("CREATE TABLE t (n INT)" +: (1 to 3).map(n => s"INSERT OVERWRITE t VALUES ($n)"): _*)

  test("names of procedures and arguments count in any case, without the extension too") {
    threeOverwrites()
    plainSession().sql(
      s"CALL lakehouse.SYSTEM.Expire_Snapshots(TABLE => 't', RETAIN_LAST => 2, $Everything)"
    )
    check(s"SELECT count(*) FROM $db.t.snapshots", "2")
  }

  test("a slip in a name, an option or a value gets the nearest right one") {
    sql("CREATE TABLE t (n INT)")
    fails("CALL system.expire_snapshot('t')", "did you mean lakehouse.system.expire_snapshots")
    fails(
      "CALL system.rewrite_data_files('t', options => map('rewrite_all', 'true'))",
      "'rewrite-all'"
    )
    fails("CALL system.rewrite_data_files('t', 'bin-pack')", "'binpack'")
    fails("CALL system.rollback_to_snapshot('t', NULL)", "snapshot_id is NULL")
    fails("CALL system.ancestors_of('spark_catalog.default.t')", "in catalog spark_catalog")
  }

  test("a rollback refreshes a cached table") {
    threeOverwrites()
    sql("CACHE TABLE t")
    val first = long(s"SELECT snapshot_id FROM $db.t.snapshots WHERE parent_id IS NULL")
    sql(s"CALL system.rollback_to_snapshot('t', $first)")
    check("SELECT * FROM t", "1")
    sql("UNCACHE TABLE t")
  }

  for ((where, limit) <- Seq("the driver" -> "1000", "executors" -> "0"))
    test(s"expiry on $where deletes what a dry run counted, and nothing that a tag needs") {
      threeOverwrites()
      sql(
        "ALTER TABLE t CREATE TAG kept",
        "INSERT INTO t VALUES (4)",
        "INSERT OVERWRITE t VALUES (5)"
      )
      sql(s"SET spark.serac.expiry.maxDriverEntries = $limit")
      val before = storedFiles("t").size
      val counted =
        value(s"CALL system.expire_snapshots(table => 't', $Everything, dry_run => true)")
      assert(counted.startsWith("3 | 0 | 0 |") && storedFiles("t").size == before)

      check(s"CALL system.expire_snapshots(table => 't', $Everything)", counted)
      val needed = long(
        s"""SELECT count(*) FROM (SELECT manifest_list FROM $db.t.snapshots
          |UNION SELECT path FROM $db.t.all_manifests UNION SELECT file_path FROM $db.t.all_files)""".stripMargin
      )
      assert(storedFiles("t").count(!_.endsWith(".metadata.json")) == needed)
      apache.check(s"SELECT * FROM t UNION ALL SELECT * FROM $db.t.tag_kept", "5", "3")
    }

  test("expiry can drop old schemas and specs, and refuses files that another table shares") {
    sql(
      "CREATE TABLE t (n INT, old INT) PARTITIONED BY (old)",
      "INSERT INTO t VALUES (1, 1)",
      "ALTER TABLE t DROP PARTITION FIELD old",
      "INSERT OVERWRITE t VALUES (2, 2)",
      "INSERT INTO t VALUES (3, 3)",
      s"CALL system.expire_snapshots(table => 't', $Everything, clean_expired_metadata => true)"
    )
    assert(!spark.table(s"$db.t.files").columns.contains("partition"))
    agree("t")

    val file = value(s"SELECT max_by(file, timestamp) FROM $db.t.metadata_log_entries")
    sql(s"CALL system.register_table('twin', '$file')")
    fails("CALL system.expire_snapshots('t')", "twin")
  }

  for (version <- Seq(2, 3))
    test(s"summaries say what Apache Iceberg's say, in format $version") {
      val properties = s"'format-version' = '$version', 'write.delete.mode' = 'merge-on-read'"
      for ((engine, table) <- Seq(serac -> "ours", apache -> "theirs"))
        engine.sql(
          s"CREATE TABLE $table (id INT, p INT) PARTITIONED BY (p) TBLPROPERTIES ($properties, 'write.summary.partition-limit' = '1')",
          s"INSERT INTO $table VALUES (1, 1), (2, 1), (3, 1), (4, 2)",
          s"DELETE FROM $table WHERE id = 1",
          s"DELETE FROM $table WHERE id = 2",
          s"INSERT OVERWRITE $table PARTITION (p = 1) VALUES (5)",
          s"DELETE FROM $table WHERE p = 2"
        )
      def summaries(table: String) = rows(
        s"""SELECT operation, array_sort(transform(
          |  map_entries(map_filter(summary, (k, v) -> k NOT RLIKE '^(serac|iceberg-version)')),
          |  e -> regexp_replace(e.key || '=' || e.value, 'size=[0-9]+', 'size')))
          |FROM $db.$table.snapshots ORDER BY committed_at""".stripMargin
      )
      summaries("ours").zipAll(summaries("theirs"), "", "").foreach { case (ours, theirs) =>
        assert(ours == theirs)
      }
    }
}
