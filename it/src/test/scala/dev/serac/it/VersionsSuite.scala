package dev.serac.it

import dev.serac.it.harness.SeracSuite

class VersionsSuite extends SeracSuite {

  /** A table with the tag v1 and the branch b at its first snapshot, and a new column since. */
  private def evolvedTable(): Long = {
    sql(
      "CREATE TABLE t TBLPROPERTIES ('write.wap.enabled' = 'true') AS SELECT 1 AS id",
      "ALTER TABLE t CREATE TAG v1",
      "ALTER TABLE t CREATE BRANCH b",
      "ALTER TABLE t ADD COLUMN name STRING",
      "INSERT INTO t VALUES (2, 'b')"
    )
    long(s"SELECT snapshot_id FROM $db.t.refs WHERE name = 'v1'")
  }

  test("a snapshot is read with its own columns and a branch with today's, however named") {
    val first = evolvedTable()
    val millis =
      long(s"SELECT unix_millis(committed_at) FROM $db.t.snapshots WHERE snapshot_id = $first")

    for (suffix <- Seq("tag_v1", s"snapshot_id_$first", s"at_timestamp_$millis"))
      check(s"SELECT * FROM $db.t.$suffix", "1")
    for (
      option <- Seq("tag" -> "v1", "Snapshot-Id" -> s" $first", "as-of-timestamp" -> s"$millis")
    ) {
      assert(rows(spark.read.options(Map(option)).table("t")) == Seq("1"))
      assert(rows(spark.read.options(Map(option)).format("iceberg").load("t")) == Seq("1"))
    }
    assert(rows(spark.read.option("branch", "b").format("serac").load("t")) == Seq("1 | NULL"))
  }

  test("options that are mistyped, or contradict each other, are refused") {
    val first = evolvedTable()
    def read(options: (String, String)*) = spark.read.options(options.toMap).table("t").collect()

    failsWith("Did you mean 'snapshot-id'")(read("snapshot_id" -> s"$first"))
    failsWith("Keep only one")(read("tag" -> "v1", "branch" -> "b"))
    failsWith("already chose")(read("branch" -> "b", "versionAsOf" -> "v1"))
    failsWith("it is a tag")(read("branch" -> "v1"))
    failsWith("set spark.sql.extensions")(
      plainSession().run(_.read.option("tag", "v1").table("t").collect())
    )
  }

  test("a time before the first snapshot is refused with both times") {
    sql("CREATE TABLE t AS SELECT 1 AS id")
    val created =
      value(s"SELECT date_format(committed_at, 'yyyy-MM-dd HH:mm') FROM $db.t.snapshots")

    fails("SELECT * FROM t TIMESTAMP AS OF '2001-02-03'", s"2001-02-03 00:00.*starts at $created")
  }

  test("a write goes to one branch, and never to a tag") {
    evolvedTable()

    fails(s"INSERT INTO $db.t.tag_v1 VALUES (3)", "Cannot write to a tag")
    withConf("spark.wap.branch" -> "audit") {
      fails(s"INSERT INTO $db.t.branch_b VALUES (3, 'c')", "both branch b and the WAP branch audit")
    }
  }

  test("a kept DataFrame sees another engine's commit, but not another table of that name") {
    sql("CREATE TABLE t AS SELECT 1 AS id")
    val kept = spark.table("t")

    apache.sql("INSERT INTO t VALUES (2)")
    assert(kept.count() == 2)

    sql("DROP TABLE t", "CREATE TABLE t AS SELECT 1 AS id")
    failsWith("TABLE_ID_MISMATCH")(kept.count())
  }

  test("a cached table follows DDL and writes by its other names, and hides no audit branch") {
    evolvedTable()
    sql("CACHE TABLE t")
    try {
      sql("ALTER TABLE t DROP COLUMN name", s"INSERT INTO $db.t.branch_main VALUES (3)")
      check("SELECT * FROM t", "1", "2", "3")
      assert(spark.catalog.isCached("t"))

      withConf("spark.wap.branch" -> "b") {
        check("SELECT * FROM t", "1")
        sql("INSERT INTO t VALUES (4)")
        check("SELECT * FROM t", "1", "4")
      }
      check("SELECT * FROM t", "1", "2", "3")
    } finally spark.catalog.clearCache()
  }
}
