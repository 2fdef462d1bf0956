package dev.serac.it

import dev.serac.it.harness.SeracSuite
import org.apache.spark.sql.functions.expr

class OverwriteSuite extends SeracSuite {
  private def load(clauses: String = "PARTITIONED BY (day)"): Unit = sql(
    s"CREATE TABLE t (boat STRING, day INT) $clauses",
    "INSERT INTO t SELECT /*+ COALESCE(1) */ * FROM VALUES ('Ada', 1), ('Bo', 2), ('Cy', 3), ('Di', NULL)"
  )
  private def newRow = spark.sql("SELECT 'Ed' AS boat, 2 AS day")
  private def overwrite = newRow.write.format("iceberg").mode("overwrite")
  private def boats(expected: String*): Unit = check("SELECT boat FROM t", expected: _*)

  test("a static overwrite replaces everything, a dynamic one the partitions that it writes") {
    load()
    withConf("spark.sql.sources.partitionOverwriteMode" -> "dynamic")(
      sql("INSERT OVERWRITE t VALUES ('Ed', 2)")
    )
    boats("Ada", "Ed", "Cy", "Di")
    sql("INSERT OVERWRITE t VALUES ('Flo', 2)")
    boats("Flo")
    agree("t")
  }

  for (version <- 2 to 3)
    test(s"a filter that cuts through a file keeps its other rows, on format $version") {
      load(s"TBLPROPERTIES ('format-version' = '$version', 'write.delete.mode' = 'merge-on-read')")
      sql(
        "DELETE FROM t WHERE boat = 'Ada'",
        "INSERT INTO t REPLACE WHERE day = 2 VALUES ('Ed', 2)"
      )
      boats("Ed", "Cy", "Di")
      check(s"SELECT operation FROM $db.t.snapshots", "append", "delete", "overwrite")
      agree("t")
    }

  test("a file whose bounds cover the filter, but none of its rows, stays") {
    load("")
    val before = value("SELECT DISTINCT _file FROM t")
    newRow.writeTo("t").overwrite(expr("boat = 'Bz'"))
    check(s"SELECT count(*) FROM t WHERE _file = '$before'", "4")
  }

  test("replaceWhere and partitionOverwriteMode limit an overwrite") {
    load()
    overwrite.option("partitionOverwriteMode", " Dynamic").save(s"$db.t")
    boats("Ada", "Ed", "Cy", "Di")
    overwrite.option("replacewhere", "DAY >= 1 + 1").insertInto("t")
    boats("Ada", "Ed", "Di")
  }

  test("a limit that the call cannot keep to is refused") {
    load()
    failsWith("replaces the whole table")(
      overwrite.option("replaceWhere", "day = 2").saveAsTable("t")
    )
    failsWith("an append")(newRow.writeTo("t").option("replaceWhere", "day = 2").append())
    failsWith("Did you mean 'replaceWhere'")(
      overwrite.option("replace_where", "day = 2").insertInto("t")
    )
    failsWith("only compare columns")(
      overwrite.option("replaceWhere", "day % 2 = 0").insertInto("t")
    )
    failsWith("dynamic overwrite")(
      newRow.writeTo("t").option("partitionOverwriteMode", "static").overwritePartitions()
    )
    boats("Ada", "Bo", "Cy", "Di")
  }

  test("an overwrite that names its starting snapshot is refused if rows came since") {
    load()
    val start = value(s"SELECT snapshot_id FROM $db.t.refs")
    sql("INSERT INTO t VALUES ('Late', 2)")
    def writer(level: String) = newRow
      .writeTo("t")
      .option("isolation-level", level)
      .option("validate-from-snapshot-id", start)
    failsWith("snapshot \\d+")(writer("serializable").overwritePartitions())
    boats("Ada", "Bo", "Late", "Cy", "Di")
    writer("snapshot").overwritePartitions()
    boats("Ada", "Ed", "Cy", "Di")
  }

  test("a condition may ask whether a struct or a list is null") {
    sql(
      "CREATE TABLE t (id INT, home STRUCT<zip: INT>, tags ARRAY<INT>)",
      """INSERT INTO t SELECT /*+ COALESCE(1) */ * FROM VALUES
        (1, named_struct('zip', 7), array(1)), (2, NULL, array(2)), (3, NULL, NULL)""",
      "INSERT INTO t REPLACE WHERE home IS NULL AND tags IS NOT NULL VALUES (4, NULL, array(4))"
    )
    check("SELECT id FROM t", "1", "3", "4")
  }
}
