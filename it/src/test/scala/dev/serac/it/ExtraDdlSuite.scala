package dev.serac.it

import dev.serac.it.harness.SeracSuite

class ExtraDdlSuite extends SeracSuite {
  private def refs = s"SELECT name, type, max_reference_age_in_ms FROM $db.t.refs"

  test("comments, quotes and letter case mean what they do in Spark's own statements") {
    sql(
      "CREATE TABLE t AS SELECT 1 AS `my id`, 'a' AS order",
      "/* a /* nested */ comment */ alter table `t` -- create tag no\r\n Create Tag `v;``1` retain 2 Days;;",
      "ALTER TABLE t ADD PARTITION FIELD BUCKET(4, `MY ID`)",
      "ALTER TABLE t WRITE ORDERED BY (order DESC)"
    )

    apache.check(refs, "main | BRANCH | NULL", "v;`1 | TAG | 172800000")
    apache.check("SHOW TBLPROPERTIES t ('sort-order')", "sort-order | order DESC NULLS LAST")
    assert(apache.rows("DESCRIBE t").last.startsWith("Part 0 | bucket(4, `my id`)"))
  }

  test("names and numbers may be parameters or variables") {
    sql("CREATE TABLE t AS SELECT 1 AS id", "SET hours = 1")
    val snapshot = long(s"SELECT snapshot_id FROM $db.t.snapshots")

    spark.sql(
      "ALTER TABLE IDENTIFIER(:table) CREATE TAG IDENTIFIER(:tag) AS OF VERSION :id",
      Map[String, Any]("table" -> s"$db.t", "tag" -> "named", "id" -> snapshot)
    )
    spark.sql("ALTER TABLE t CREATE BRANCH IDENTIFIER(?) RETAIN ? MINUTES", Array[Any]("b", 1))
    sql("ALTER TABLE t CREATE TAG variable RETAIN ${hours} HOURS")

    check(
      refs,
      "main | BRANCH | NULL",
      "named | TAG | NULL",
      "b | BRANCH | 60000",
      "variable | TAG | 3600000"
    )
    fails("ALTER TABLE t CREATE TAG x AS OF VERSION :id", ":id is unbound")
  }

  test("a mistake is named with what was expected in its place") {
    sql("CREATE TABLE t (id INT)")

    fails("ALTER TABLE t CREATE BRANCH b RETAIN 3 WEEKS", "'WEEKS'.*DAYS, HOURS or MINUTES")
    fails("ALTER TABLE t CREATE BRANCH audit-2025", "'-'.*end of the statement")
    fails("ALTER TABLE t ADD PARTITION FIELD bucket(0, id)", "number from 1")
    fails("ALTER TABLE t ADD PARTITION FIELD md5(id)", "md5 is not supported")
    fails("ALTER TABLE spark_catalog.default.t WRITE UNORDERED", "not an Iceberg table")
  }

  test("both engines take turns at the partitioning of a format 1 table") {
    sql(
      "CREATE TABLE t (id INT, site STRING) PARTITIONED BY (site) TBLPROPERTIES ('format-version' = '1')",
      "INSERT INTO t VALUES (1, 'a')",
      "ALTER TABLE t REPLACE PARTITION FIELD site WITH bucket(2, id)"
    )
    apache.sql("INSERT INTO t VALUES (2, 'b')", "ALTER TABLE t DROP PARTITION FIELD id_bucket_2")
    sql("ALTER TABLE t ADD PARTITION FIELD site", "INSERT INTO t VALUES (3, 'a')")

    apache.check("SELECT id FROM t WHERE site = 'a'", "1", "3")
    agreeOn("SELECT id, _spec_id, _partition FROM t")
  }

  test("partitions are listed, dropped and truncated") {
    sql(
      "CREATE TABLE t (id INT, site STRING, day DATE) PARTITIONED BY (site, day)",
      """INSERT INTO t VALUES (1, 'a', DATE '2024-01-01'), (2, 'a', DATE '2024-01-02'),
        |  (3, NULL, DATE '2024-01-01'), (4, 'b', DATE '2024-01-01')""".stripMargin
    )
    checkOrdered(
      "SHOW PARTITIONS t PARTITION (site = 'a')",
      "site=a/day=2024-01-01",
      "site=a/day=2024-01-02"
    )

    sql(
      "ALTER TABLE t DROP PARTITION (site = NULL, day = '2024-01-01')",
      "ALTER TABLE t DROP IF EXISTS PARTITION (site = 'z', day = '2024-01-01')",
      "TRUNCATE TABLE t PARTITION (site = 'a')"
    )

    apache.check("SELECT id FROM t", "4")
    fails("ALTER TABLE t DROP PARTITION (site = 'z', day = '2024-01-01')", "PARTITIONS_NOT_FOUND")
    fails("ALTER TABLE t ADD PARTITION (site = 'z', day = '2024-01-01')", "follow from its rows")
  }

  test("a partition's rows in files of an earlier spec go with it, or the statement is refused") {
    sql(
      "CREATE TABLE t (id INT, site STRING, shelf INT) PARTITIONED BY (site)",
      "INSERT INTO t VALUES (1, 'a', 1), (2, 'a', 2), (3, 'b', 1)",
      "ALTER TABLE t ADD PARTITION FIELD shelf",
      "INSERT INTO t VALUES (4, 'a', 1)"
    )
    fails("ALTER TABLE t DROP PARTITION (site = 'a', shelf = 1)", "Use DELETE")

    sql("TRUNCATE TABLE t PARTITION (site = 'a')")

    check("SELECT id FROM t", "3")
  }

  test("the transform functions give Apache Iceberg's values and types") {
    val calls = Seq(
      "bucket(16, %s)" -> Seq("b", "i", "l", "m", "s", "x", "d", "t"),
      "truncate(3, %s)" -> Seq("b", "i", "l", "m", "s", "x"),
      "years(%s)" -> Seq("d", "t"),
      "months(%s)" -> Seq("d", "t"),
      "days(%s)" -> Seq("d", "t"),
      "hours(%s)" -> Seq("t")
    ).flatMap { case (call, columns) => columns.map(c => s"system.${call.format(c)}") }

    agreeOn(s"""SELECT ${calls.map(call => s"$call, typeof($call)").mkString(", ")} FROM VALUES
      (-5Y, -7, 9000000001L, -10.55, 'лёд🧊x', X'01020304', DATE '1969-12-31', TIMESTAMP '1969-12-31 23:59:59.999999'),
      (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL) AS v(b, i, l, m, s, x, d, t)""")
    fails("SELECT system.hours(current_date())", "value to be a timestamp")
  }
}
