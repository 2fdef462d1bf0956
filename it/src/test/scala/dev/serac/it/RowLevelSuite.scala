package dev.serac.it

import dev.serac.it.harness.SeracSuite

object RowLevelSuite {
  private val Masking = Seq("delete", "update", "merge")
    .map(verb => s"'write.$verb.mode' = 'merge-on-read'")
    .mkString(", ")

  /** Table properties for each way in which rows can be changed. */
  val Modes: Seq[(String, String)] = Seq(
    "copy-on-write" -> "'format-version' = '2'",
    "copy-on-write with lineage" -> "'format-version' = '3'",
    "position deletes" -> s"'format-version' = '2', $Masking",
    "deletion vectors" -> s"'format-version' = '3', $Masking"
  )
}

class RowLevelSuite extends SeracSuite {
  import RowLevelSuite.Modes

  private def summary(keys: String*) =
    s"SELECT ${keys.map(key => s"summary['$key']").mkString(", ")} FROM $db.t.snapshots ORDER BY committed_at DESC LIMIT 1"
  private val Cost = Seq("inserted", "updated", "deleted", "copied").map("serac.rows-" + _)

  private val Statements = Seq(
    "DELETE FROM t WHERE id IN (1, 4) OR note IS NULL",
    "UPDATE t SET note = upper(note) WHERE id % 5 = 2",
    "UPDATE t SET part = 7 WHERE id IN (SELECT max(id) FROM t)",
    """MERGE INTO t USING (VALUES (2, 'x'), (5, NULL), (20, 'y') AS s(id, note)) s ON t.id = s.id
      WHEN MATCHED AND s.note IS NULL THEN DELETE
      WHEN MATCHED THEN UPDATE SET note = s.note
      WHEN NOT MATCHED THEN INSERT (id, part, note) VALUES (s.id, 0, s.note)
      WHEN NOT MATCHED BY SOURCE AND t.id < 7 THEN UPDATE SET note = 'idle'"""
  )

  for (
    (mode, properties) <- Modes; extension <- Seq(true, false)
    if extension || !mode.contains(" with ")
  )
    test(
      s"DELETE, UPDATE and MERGE with $mode, ${if (extension) "with" else "without"} the extension"
    ) {
      sql(
        s"CREATE TABLE t (id INT, part INT, note STRING) PARTITIONED BY (part) TBLPROPERTIES ($properties)",
        "INSERT INTO t SELECT id, id % 2, nullif(concat('n', id), 'n3') FROM range(9)"
      )
      (if (extension) serac else plainSession()).sql(Statements: _*)
      check(
        "SELECT * FROM t",
        "0 | 0 | idle",
        "2 | 0 | x",
        "6 | 0 | idle",
        "7 | 1 | N7",
        "8 | 7 | n8",
        "20 | 0 | y"
      )
      check("SELECT id FROM t WHERE part = 7", "8")
      agree("t")
    }

  for ((mode, properties) <- Modes if properties.contains("'3'"))
    test(s"rows keep their ids under $mode") {
      sql(
        s"CREATE TABLE t (id INT, part INT) PARTITIONED BY (part) TBLPROPERTIES ($properties)",
        "INSERT INTO t SELECT id, 0 FROM range(0, 4, 1, 1)",
        "DELETE FROM t WHERE id = 0",
        "UPDATE t SET id = 10 WHERE id = 1",
        "UPDATE t SET part = 1 WHERE id = 2"
      )
      val lineage = "SELECT id, _row_id, _last_updated_sequence_number FROM t"
      check(lineage, "10 | 1 | 3", "2 | 2 | 4", "3 | 3 | 1")
      agreeOn(lineage)
    }

  test("copy-on-write replaces only the files with a changed row, and says what that cost") {
    sql("CREATE TABLE t (id BIGINT, units INT)")
    sql(
      "INSERT INTO t SELECT id, 0 FROM range(0, 200, 2, 1)",
      "INSERT INTO t SELECT id, 0 FROM range(1, 200, 2, 1)"
    )
    sql(
      """MERGE INTO t USING (VALUES (10, 5), (30, NULL), (500, 5) AS s(id, units)) s ON t.id = s.id
      WHEN MATCHED AND s.units IS NULL THEN DELETE WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *"""
    )
    check(
      summary("deleted-data-files" +: Cost :+ "serac.write-amplification": _*),
      "1 | 1 | 1 | 1 | 98 | 33.333333333333336"
    )
    check(summary("spark.merge-into.num-target-rows-matched-updated"), "1")
  }

  test("an update under copy-on-write reads only the columns that it needs, and does not shuffle") {
    sql(
      "CREATE TABLE t (id INT, price INT, untouched STRING NOT NULL)",
      "INSERT INTO t VALUES (1, 2, 'kept')"
    )
    val update = "UPDATE t SET price = price + 1 WHERE id = 1"
    val plan = explain(update)
    assert(!plan.linesIterator.find(_.contains("BatchScan")).get.contains("untouched"))
    assert(!plan.contains("Exchange"))
    sql(update)
    check("SELECT * FROM t", "1 | 3 | kept")
  }

  test("a changed sort column clears the file's sort order") {
    sql("CREATE TABLE t (id INT, note STRING)", "ALTER TABLE t WRITE LOCALLY ORDERED BY id")
    sql(
      "INSERT INTO t SELECT id, '' FROM range(0, 3, 1, 1)",
      "UPDATE t SET note = 'x' WHERE id = 1"
    )
    check(s"SELECT sort_order_id FROM $db.t.files", "1")
    sql("UPDATE t SET id = 9 WHERE id = 1")
    check(s"SELECT sort_order_id FROM $db.t.files", "0")
  }

  test("a DELETE drops the files that match whole, also when masking") {
    sql(
      s"CREATE TABLE t (id INT, part INT) PARTITIONED BY (part) TBLPROPERTIES (${Modes.last._2})",
      "INSERT INTO t SELECT id, id DIV 2 FROM range(6)",
      "DELETE FROM t WHERE part = 0"
    )
    check(summary("deleted-data-files", "total-delete-files", "serac.rows-deleted"), "1 | 0 | 2")
    sql("DELETE FROM t WHERE id < 5")
    check(summary("deleted-data-files", "total-delete-files", "serac.rows-deleted"), "1 | 1 | 3")
    agree("t")
  }

  test("position deletes may span a partition's files") {
    sql(
      s"CREATE TABLE t (id BIGINT) TBLPROPERTIES (${Modes(2)._2}, 'write.delete.granularity' = 'partition')",
      "INSERT INTO t SELECT id FROM range(0, 40, 1, 4)",
      "DELETE FROM t WHERE id IN (SELECT id * 10 FROM range(4))"
    )
    check(s"SELECT record_count FROM $db.t.delete_files", "4")
    agree("t")
  }

  test("the adaptive mode masks a file until too much of it is dead") {
    sql(
      "CREATE TABLE t (id BIGINT) TBLPROPERTIES ('format-version' = '3', 'serac.row-level.adaptive' = 'true')",
      "INSERT INTO t SELECT id FROM range(0, 100, 1, 1)",
      "DELETE FROM t WHERE id < 15"
    )
    check(s"SELECT content, record_count FROM $db.t.files", "0 | 100", "1 | 15")
    sql("UPDATE t SET id = -id WHERE id < 25")
    check(s"SELECT content, record_count FROM $db.t.files", "0 | 75", "0 | 10")
    check("SELECT count_if(_row_id = abs(id)) FROM t", "85")
    agree("t")
  }

  test("a table that accepts any schema can be updated and merged into") {
    sql(
      "CREATE TABLE t (id INT, level INT) TBLPROPERTIES ('write.spark.accept-any-schema' = 'true')"
    )
    sql("INSERT INTO t VALUES (1, 1)", "UPDATE t SET level = 2")
    sql(
      "MERGE INTO t USING (SELECT 5 AS level, 2 AS id) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *"
    )
    check("SELECT * FROM t", "1 | 2", "2 | 5")
  }

  for ((mode, properties) <- Modes.filter(_._2.contains("'3'")))
    test(s"conditions and values may use the target's metadata columns: $mode") {
      sql(
        s"CREATE TABLE t (id INT, v BIGINT) PARTITIONED BY (truncate(10, id)) TBLPROPERTIES ($properties)",
        "INSERT INTO t SELECT id, 0 FROM range(0, 5, 1, 1)",
        "INSERT INTO t VALUES (10, 0), (11, 0)",
        "DELETE FROM t WHERE _row_id = 1",
        "DELETE FROM t x WHERE x._partition.id_trunc = 10 AND _spec_id = 0 AND id % 2 = 0",
        "UPDATE t SET v = _last_updated_sequence_number WHERE _LAST_UPDATED_SEQUENCE_NUMBER > 1",
        """MERGE INTO t USING (SELECT * FROM t) s ON t.id = s.id AND t._spec_id = 0
          WHEN MATCHED AND t._partition.id_trunc = 0 AND t.id = 2 THEN UPDATE SET v = t._spec_id + 7"""
      )
      check("SELECT * FROM t", "0 | 0", "2 | 7", "3 | 0", "4 | 0", "11 | 2")

      val move = "UPDATE t SET id = 20 WHERE _row_id = 3"
      plainSession().fails(move, "SeracExtensions")
      sql(
        move,
        """MERGE INTO t USING (VALUES (4, 30), (99, 40) AS s(k, id)) s ON t._row_id = s.k
          WHEN MATCHED THEN UPDATE SET id = s.id WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id)"""
      )
      check("SELECT id, least(_row_id, 7) FROM t WHERE id >= 20", "20 | 3", "30 | 4", "40 | 7")
      fails("UPDATE t SET v = 1 WHERE _deleted", "_deleted")
    }

  test("times survive a rewrite row by row, in every file format") {
    withConf("spark.sql.timeType.enabled" -> "true") {
      sql(
        "CREATE TABLE t (id INT, at TIME, slot STRUCT<at: TIME>) TBLPROPERTIES ('serac.splice.enabled' = 'false')",
        "INSERT INTO t SELECT id, TIME '01:02:03', struct(TIME '04:05:06') FROM range(0, 2, 1, 1)"
      )
      for (format <- Seq("parquet", "orc", "avro"))
        sql(
          s"ALTER TABLE t SET TBLPROPERTIES ('write.format.default' = '$format')",
          "UPDATE t SET id = id + 1 WHERE id > 0"
        )
      sql(s"CALL lakehouse.system.compute_table_stats('$ns.t')")
      check(
        "SELECT id, string(at), string(slot.at) FROM t",
        "0 | 01:02:03 | 04:05:06",
        "4 | 01:02:03 | 04:05:06"
      )

      sql(
        "ALTER TABLE t SET TBLPROPERTIES ('format-version' = '3')",
        "ALTER TABLE t ADD COLUMNS (opens TIME DEFAULT TIME '09:00:00', closes TIME)"
      )
      check("SELECT DISTINCT string(opens), string(closes) FROM t", "09:00:00 | NULL")
    }
  }
}
