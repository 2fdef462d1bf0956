package dev.serac.it

import dev.serac.it.harness.SeracSuite

class WriteSuite extends SeracSuite {
  private def dataFiles(table: String) = storedFiles(table).filter(_.contains("/data/"))

  test("each partition gets one file, in a folder that names it") {
    sql(
      "CREATE TABLE t (id BIGINT, shop STRING, at TIMESTAMP) PARTITIONED BY (shop, days(at))",
      "INSERT INTO t SELECT id, IF(id % 2 = 0, '../a b', NULL), TIMESTAMP '1969-12-31 23:00:00' FROM range(0, 100, 1, 4)"
    )
    check(
      s"SELECT regexp_extract(file_path, '/data/(.*)/', 1), record_count FROM $db.t.files",
      "shop=..%2Fa+b/at_day=1969-12-31 | 50",
      "shop=null/at_day=1969-12-31 | 50"
    )
    agree("t")
  }

  test("a partition value longer than a file name may be is written") {
    sql(
      "CREATE TABLE t (name STRING) PARTITIONED BY (name)",
      "INSERT INTO t VALUES (repeat('é', 900))"
    )
    check("SELECT length(name) FROM t WHERE name = repeat('é', 900)", "900")
    agree("t")
  }

  test(
    "unsorted rows of more partitions than may be open still make one file each, in their order"
  ) {
    sql(
      "CREATE TABLE t (id BIGINT, part BIGINT) PARTITIONED BY (part) TBLPROPERTIES ('write.distribution-mode' = 'none')",
      "INSERT INTO t SELECT id, id % 250 FROM range(0, 1000, 1, 1)"
    )
    check(s"SELECT count(*), min(record_count), max(record_count) FROM $db.t.files", "250 | 4 | 4")
    check("SELECT count_if(id = part + 250 * _pos) FROM t", "1000")
  }

  test("files roll over at the target size") {
    sql(
      "CREATE TABLE t (id BIGINT, text STRING) TBLPROPERTIES ('write.target-file-size-bytes' = '200000')"
    )
    sql("INSERT INTO t SELECT id, md5(string(id)) FROM range(0, 60000, 1, 1)")
    check(
      s"SELECT count(*) > 3, max(file_size_in_bytes) < 300000, sum(record_count) FROM $db.t.files",
      "true | true | 60000"
    )
  }

  test("object storage spreads files under the data path") {
    sql(
      s"""CREATE TABLE t (id INT, shop STRING) PARTITIONED BY (shop)
        TBLPROPERTIES ('write.object-storage.enabled' = 'true', 'write.data.path' = '$tmp/')""",
      "INSERT INTO t VALUES (1, 'a')"
    )
    assert(
      value("SELECT _file FROM t").matches(
        s"$tmp(/[01]{4}){3}/[01]{8}/$ns/[^/]+/shop=a/[^/]+parquet"
      )
    )
    agree("t")
  }

  test("a write that fails leaves no file behind") {
    sql("CREATE TABLE t (n BIGINT NOT NULL)")
    fails("INSERT INTO t SELECT nullif(id, 3999) FROM range(0, 4000, 1, 4)", "null")
    assert(dataFiles("t").isEmpty)
    check(s"SELECT count(*) FROM $db.t.snapshots", "0")
  }

  test("a job's version is written once") {
    sql("CREATE TABLE t (id BIGINT)")
    for (version <- Seq(1, 1, 2, 1)) {
      spark
        .range(0, 1, 1, 1)
        .writeTo("t")
        .option("serac.txn.app-id", "load")
        .option("serac.txn.version", version)
        .append()
    }
    check("SELECT count(*) FROM t", "2")
    assert(dataFiles("t").size == 2)
    failsWith("set both")(spark.range(1).writeTo("t").option("serac.txn.version", 3).append())
  }

  test("a table that accepts any schema matches columns by name, at any depth") {
    sql(
      """CREATE TABLE t (id BIGINT, tags ARRAY<STRUCT<a: BIGINT, b: STRING>>, note STRING) PARTITIONED BY (note)
        TBLPROPERTIES ('write.spark.accept-any-schema' = 'true')""",
      "INSERT INTO t SELECT array(named_struct('b', 'x', 'a', 7), NULL) AS TAGS, 1 AS id",
      "INSERT INTO t VALUES (2, NULL, 'by position')"
    )
    check("SELECT * FROM t", "1 | [{7, x}, null] | NULL", "2 | NULL | by position")
    fails("INSERT INTO t SELECT 3 AS id, 4 AS stars", "stars.*mergeSchema")
    fails("INSERT INTO t SELECT 'three' AS id", "id is bigint")
  }

  test("such a table can be merged into under an alias") {
    sql("CREATE TABLE t (id INT) TBLPROPERTIES ('write.spark.accept-any-schema' = 'true')")
    sql("MERGE INTO t a USING (SELECT 2 AS id) s ON a.id = s.id WHEN NOT MATCHED THEN INSERT *")
    check("SELECT * FROM t", "2")
  }

  test("mergeSchema adds its columns only if the rows land") {
    sql("CREATE TABLE t (id BIGINT) TBLPROPERTIES ('write.spark.accept-any-schema' = 'true')")
    def append(extra: String) = spark
      .range(3)
      .selectExpr("id", s"$extra AS extra")
      .writeTo("t")
      .option("mergeSchema", true)
      .append()
    failsWith("divi")(append("1 DIV (id - 2)"))
    assert(spark.table("t").columns.toSeq == Seq("id"))
    append("id * 2")
    check("SELECT * FROM t", "0 | 0", "1 | 2", "2 | 4")
    agree("t")
  }
}
