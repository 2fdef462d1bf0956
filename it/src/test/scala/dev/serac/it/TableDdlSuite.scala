package dev.serac.it

import dev.serac.it.harness.SeracSuite

class TableDdlSuite extends SeracSuite {
  private def definition(table: String) = spark.sql(s"SHOW CREATE TABLE $table").head().getString(0)

  test("SHOW CREATE TABLE makes the same table again, in a folder of its own") {
    sql(
      """CREATE TABLE t (id INT NOT NULL, `a.b` STRING DEFAULT 'it\'s' COMMENT 'c:\\dir', at TIMESTAMP,
        |  s STRUCT<x: INT NOT NULL COMMENT 'inner'>)
        |PARTITIONED BY (bucket(4, id), day(at)) COMMENT 'log'
        |TBLPROPERTIES ('format-version' = '3', 'pattern' = '\\d+')""".stripMargin,
      "ALTER TABLE t WRITE ORDERED BY truncate(2, `a.b`) DESC, s.x",
      "ALTER TABLE t SET IDENTIFIER FIELDS id"
    )
    val copy = definition("t").replace(s"$ns.t", s"$ns.copy")

    sql(copy)

    assert(definition("copy") == copy)
    assert(location("copy") != location("t"))
    apache.check("SHOW TBLPROPERTIES copy ('pattern')", "pattern | \\d+")
    apache.check("SHOW TBLPROPERTIES copy ('identifier-fields')", "identifier-fields | [id]")
  }

  test("CREATE TABLE LIKE copies the layout and the settings, but no rows and no folders") {
    sql(
      s"""CREATE TABLE t (id INT, name STRING)
        |TBLPROPERTIES ('write.merge.mode' = 'merge-on-read', 'write.data.path' = '$tmp/data')""".stripMargin,
      "ALTER TABLE t ADD PARTITION FIELD bucket(4, id) AS shard",
      "INSERT INTO t VALUES (1, 'a')",
      s"CREATE TABLE $db.copy LIKE $db.t TBLPROPERTIES ('team' = 'x')",
      "CREATE TABLE IF NOT EXISTS copy LIKE t",
      "INSERT INTO copy VALUES (2, 'b')"
    )

    apache.check(s"SELECT id, _partition.shard, contains(_file, '$tmp') FROM copy", "2 | 0 | false")
    check("SHOW TBLPROPERTIES copy ('write.merge.mode')", "write.merge.mode | merge-on-read")
    fails("CREATE TABLE copy LIKE t", "TABLE_OR_VIEW_ALREADY_EXISTS")
  }

  test("CREATE TABLE LIKE takes the columns of a view") {
    sql("CREATE TEMPORARY VIEW v AS SELECT id, 'a' AS name FROM range(1)", "CREATE TABLE t LIKE v")

    check("DESCRIBE t", "id | bigint | NULL", "name | string | NULL")
  }

  test("a replacement may change a partition column's type, and history stays readable") {
    sql("CREATE TABLE t PARTITIONED BY (k) AS SELECT 1 AS id, 7 AS k")
    val first = long(s"SELECT snapshot_id FROM $db.t.snapshots")
    sql("CREATE OR REPLACE TABLE t PARTITIONED BY (k) AS SELECT 2 AS id, 'seven' AS k")

    check(s"SELECT * FROM t VERSION AS OF $first WHERE k = 7", "1 | 7")
    agree("t")
  }

  test("a replacement whose query fails leaves the table and its folder as they were") {
    sql("CREATE TABLE t AS SELECT 1 AS id")
    val files = storedFiles("t")

    fails("REPLACE TABLE t AS SELECT 10 DIV (id - 3) AS n FROM range(0, 4, 1, 1)", "DIVIDE_BY_ZERO")

    check("SELECT * FROM t", "1")
    assert(storedFiles("t").toSet == files.toSet)
  }

  test("a collation is refused wherever it is asked for") {
    sql("CREATE TABLE t (name STRING)")

    fails("CREATE TABLE u (names ARRAY<STRING COLLATE UTF8_LCASE>)", "cannot keep a collation")
    fails("CREATE TABLE u AS SELECT 'a' COLLATE UNICODE AS name", "cannot keep a collation")
    fails("CREATE TABLE u (id INT) DEFAULT COLLATION UTF8_LCASE", "collation")
    fails("ALTER TABLE t ADD COLUMN other STRING COLLATE UTF8_LCASE", "cannot keep a collation")
    fails("ALTER TABLE t ALTER COLUMN name TYPE STRING COLLATE UTF8_LCASE", "collat")
  }

  test("a default is one fixed value, and does not follow its column through a query") {
    sql(
      "CREATE TABLE t (id INT) TBLPROPERTIES ('format-version' = '3')",
      "INSERT INTO t VALUES (1)",
      "ALTER TABLE t ADD COLUMNS (day DATE DEFAULT '2024-02-29', fee DECIMAL(5, 2) DEFAULT 1 + 0.5)",
      "INSERT INTO t (id) VALUES (2)",
      "CREATE TABLE copy AS SELECT * FROM t"
    )

    apache.check("SELECT * FROM t", "1 | 2024-02-29 | 1.50", "2 | 2024-02-29 | 1.50")
    assert(!definition("copy").contains("DEFAULT"))
    fails("ALTER TABLE t ADD COLUMN seen DATE DEFAULT current_date()", "one fixed value")
    fails("ALTER TABLE t ADD COLUMN tags ARRAY<INT> DEFAULT array(1)", "only NULL")
  }

  test("REPLACE COLUMNS does not empty the columns that it names again") {
    sql("CREATE TABLE t AS SELECT 1 AS id")

    fails("ALTER TABLE t REPLACE COLUMNS (id INT, name STRING)", "lose all its values")
  }

  test("PURGE deletes the table's files, unless another table may need them") {
    sql(
      s"CREATE TABLE t LOCATION '$tmp/t' AS SELECT 1 AS id",
      "INSERT OVERWRITE t VALUES (2)",
      s"CREATE TABLE inside (id INT) LOCATION '$tmp/t/inside/'"
    )
    fails("DROP TABLE t PURGE", "inside has the overlapping location")
    sql("DROP TABLE inside", "ALTER TABLE t SET TBLPROPERTIES ('gc.enabled' = 'false')")
    fails("DROP TABLE t PURGE", "gc.enabled")

    sql("ALTER TABLE t UNSET TBLPROPERTIES ('gc.enabled')", "DROP TABLE t PURGE")

    val left = Seq.newBuilder[String]
    storage.list(s"$tmp/t", left += _.location)
    assert(left.result().map(_.contains("/inside/")) == Seq(true))
  }

  test("DROP NAMESPACE CASCADE drops what is nested in it, and keeps the files") {
    sql(
      s"CREATE NAMESPACE $db.outer",
      s"CREATE TABLE $db.outer.inner.t LOCATION '$tmp/t' AS SELECT 1 AS id"
    )
    fails(s"DROP NAMESPACE $db.outer", "SCHEMA_NOT_EMPTY")

    sql(s"DROP NAMESPACE $db.outer CASCADE")

    check(s"SHOW NAMESPACES IN $db")
    assert(tmp.resolve("t/data").toFile.exists)
  }

  test("DESCRIBE EXTENDED counts files, live rows and bytes") {
    sql(
      "CREATE TABLE t (id INT) PARTITIONED BY (truncate(10, id)) " +
        "TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')",
      "INSERT INTO t VALUES (1), (2), (11)",
      "DELETE FROM t WHERE id = 1"
    )
    val bytes = long(s"SELECT sum(file_size_in_bytes) FROM $db.t.data_files")

    assert(rows("DESCRIBE EXTENDED t").last == s"Statistics | $bytes bytes, 2 rows, 2 files | NULL")
  }

  test("a column may hide a metadata column") {
    sql(
      "CREATE TABLE t (id INT, _deleted BOOLEAN, _partition INT, _row_id BIGINT)",
      "INSERT INTO t SELECT /*+ COALESCE(1) */ * FROM VALUES (1, true, 3, 7), (2, false, 4, 8)",
      "UPDATE t SET _row_id = 9 WHERE _deleted",
      "ALTER TABLE t SET TBLPROPERTIES ('format-version' = '3')"
    )
    check("SELECT * FROM t", "1 | true | 3 | 9", "2 | false | 4 | 8")
    fails("UPDATE t SET id = 5 WHERE id = 1", "_row_id has a name that is reserved")

    sql("ALTER TABLE t RENAME COLUMN _row_id TO _pos")
    fails("UPDATE t SET id = 5 WHERE id = 1", "_pos has a name that is reserved")
    sql(s"CALL lakehouse.system.rewrite_data_files('$ns.t', options => map('rewrite-all', 'true'))")
    check("SELECT id, _pos FROM t", "1 | 9", "2 | 8")
    agreeOn("SELECT id FROM t")
  }

  test("a partition field may take the name of a dropped one") {
    sql(
      "CREATE TABLE t (id INT)",
      "ALTER TABLE t ADD PARTITION FIELD truncate(10, id) AS shard",
      "INSERT INTO t VALUES (123)",
      "ALTER TABLE t REPLACE PARTITION FIELD shard WITH truncate(100, id) AS shard",
      "INSERT INTO t VALUES (456)"
    )
    check(
      s"SELECT partition.shard_1000, partition.shard FROM $db.t.files",
      "120 | NULL",
      "NULL | 400"
    )
    check("SELECT _partition.shard FROM t WHERE id = 456", "400")
    agreeOn("SELECT * FROM t WHERE id > 100")
  }
}
