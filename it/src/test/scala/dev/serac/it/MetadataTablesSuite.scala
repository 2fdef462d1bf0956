package dev.serac.it

import org.apache.spark.sql.execution.datasources.v2.BatchScanExec

import dev.serac.it.harness.SeracSuite

class MetadataTablesSuite extends SeracSuite {
  private val OfSnapshot =
    Seq(
      "files",
      "data_files",
      "delete_files",
      "entries",
      "manifests",
      "partitions",
      "position_deletes"
    )
  private val OfHistory =
    Seq("all_files", "all_data_files", "all_delete_files", "all_entries", "all_manifests")
  private val OfMetadataFile = Seq("snapshots", "history", "refs", "metadata_log_entries")

  /** Two specs, nested columns, position deletes and a removed file. */
  private def fill(formatVersion: Int): Unit = {
    def rows(from: Int) =
      s"""INSERT INTO t SELECT /*+ COALESCE(1) */ id, if(id % 4 = 0, NULL, 'z' || id % 2),
        |  struct(id / 2, DATE '1969-12-31'), array(id), TIMESTAMP '2024-06-15 10:00:00', 1.25
        |FROM range($from, ${from + 8})""".stripMargin
    apache.sql(
      s"""CREATE TABLE t (id INT, Zone STRING, s STRUCT<b: DOUBLE, a: DATE>, l ARRAY<INT>, ts TIMESTAMP,
        |  `d.e` DECIMAL(9, 2)) USING iceberg PARTITIONED BY (Zone, ts)
        |TBLPROPERTIES ('format-version' = '$formatVersion', 'write.delete.mode' = 'merge-on-read')""".stripMargin,
      rows(0),
      "ALTER TABLE t CREATE TAG first",
      "ALTER TABLE t REPLACE PARTITION FIELD ts WITH months(ts)"
    )
    sql(rows(8), "DELETE FROM t WHERE Zone = 'z0'", "DELETE FROM t WHERE id IN (3, 9)")
  }

  private def tasks(filter: String): Int =
    spark
      .sql(s"SELECT * FROM $db.t.files WHERE $filter")
      .queryExecution
      .sparkPlan
      .collectFirst { case scan: BatchScanExec => scan.inputPartitions.size }
      .get

  private def everyColumn(table: String): String = {
    // The order of a map's entries is the writer's own.
    def sorted(map: String) = s"array_sort(map_entries($map))"
    val maps = Seq(
      "column_sizes",
      "value_counts",
      "null_value_counts",
      "nan_value_counts",
      "lower_bounds",
      "upper_bounds"
    )
    val file =
      s"to_json(array(${maps.take(4).map(sorted).mkString(", ")})), to_json(array(${maps.drop(4).map(sorted).mkString(", ")}))"
    val fileColumns = s"* EXCEPT (${maps.mkString(", ")}), $file"
    if (table.endsWith("files")) s"SELECT $fileColumns FROM $db.t.$table"
    else if (table.endsWith("entries") && table != "metadata_log_entries")
      s"SELECT $fileColumns FROM (SELECT * EXCEPT (data_file), data_file.* FROM $db.t.$table)"
    else s"SELECT * FROM $db.t.$table"
  }

  test("every table has Apache Iceberg's columns and rows") {
    fill(2)
    for (table <- OfSnapshot ++ OfHistory ++ OfMetadataFile) withClue(table + ": ") {
      assert(
        spark.table(s"$db.t.$table").schema.catalogString == apache.run(
          _.table(s"$db.t.$table").schema.catalogString
        )
      )
      assert(rows(everyColumn(table)).nonEmpty)
      agreeOn(everyColumn(table))
    }
  }

  test("format 3 shows row ids and the positions in deletion vectors") {
    fill(3)
    Seq("entries", "position_deletes", "partitions").foreach(table => agreeOn(everyColumn(table)))
    check(s"SELECT count(*) FROM $db.t.position_deletes WHERE content_offset > 0", "2")
  }

  test("filters and nested columns give the same rows when manifests are skipped") {
    fill(2)
    agreeOn(s"SELECT file_path FROM $db.t.files WHERE partition.ts_month IS NULL AND content = 0")
    agreeOn(
      s"SELECT data_file.file_path, readable_metrics.`s.b`.upper_bound FROM $db.t.entries WHERE data_file.partition.ts_month > 0"
    )
    agreeOn(
      s"SELECT pos, row.id FROM $db.t.position_deletes WHERE partition.Zone = 'z1' AND spec_id = 1"
    )
    agreeOn(s"SELECT record_count FROM $db.t.partitions WHERE partition.Zone IS NULL")
    check(
      s"SELECT DISTINCT partition_summaries.contains_null FROM $db.t.manifests WHERE content = 0",
      "[true, false]"
    )
    assert(tasks("partition.Zone = 'none'") == 0 && tasks("partition.Zone = 'z1'") == 1)
  }

  test("a table of one snapshot travels in time, and one of all snapshots refuses") {
    sql("CREATE TABLE t (id INT) USING iceberg", "INSERT INTO t SELECT 1")
    val first = long(s"SELECT snapshot_id FROM $db.t.SNAPSHOTS")
    sql("INSERT INTO t SELECT 2")

    check(s"SELECT count(*) FROM $db.t.files VERSION AS OF $first", "1")
    assert(spark.read.option("snapshot-id", first).table(s"$db.t.files").count() == 1)
    assert(
      spark.read.format("iceberg").option("snapshot-id", first).load(s"$db.t.entries").count() == 1
    )
    fails(s"SELECT * FROM $db.t.all_files VERSION AS OF $first", "cannot select snapshot")
    fails(s"SELECT * FROM $db.t.files VERSION AS OF 424242", "424242")
  }

  test("a table without snapshots has no rows in any of them") {
    sql("CREATE TABLE t (id INT) USING iceberg PARTITIONED BY (id)")
    val counts = (OfSnapshot ++ OfHistory).map(table => s"SELECT 1 FROM $db.t.$table")

    check(counts.mkString(" UNION ALL "))
  }
}
