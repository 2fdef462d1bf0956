package dev.serac.it

import scala.jdk.CollectionConverters._

import dev.serac.catalog.TableName
import dev.serac.format.{Field, Schema, Type}
import dev.serac.format.view.{ViewMetadata, ViewVersion}
import dev.serac.it.harness.SeracSuite
import dev.serac.spark.SeracCatalog

class ViewsSuite extends SeracSuite {
  private def rooms(): Unit =
    sql("CREATE TABLE rooms (id INT, beds INT)", "INSERT INTO rooms VALUES (1, 2), (2, 4)")

  test("each engine reads and replaces the other's view") {
    rooms()
    sql("CREATE VIEW v (room, guests) AS SELECT id, beds * 2 FROM rooms")
    apache.check("SELECT room, guests FROM v", "1 | 4", "2 | 8")
    apache.sql("CREATE OR REPLACE VIEW v AS SELECT concat(id, 'x'), beds FROM rooms")
    check("SELECT * FROM v", "1x | 2", "2x | 4")
    sql("ALTER VIEW v AS SELECT max(beds) AS most FROM rooms")
    apache.check("SELECT most FROM v", "4")
  }

  test("SHOW and DESCRIBE give Apache Iceberg's rows") {
    sql(
      "CREATE VIEW v (a COMMENT 'first', b) COMMENT 'both' TBLPROPERTIES ('k' = 'x') AS SELECT 1, 'y'"
    )
    Seq("DESCRIBE EXTENDED v", "SHOW CREATE TABLE v", "SHOW TBLPROPERTIES v", "SHOW VIEWS")
      .foreach(agreeOn)
    check("SHOW COLUMNS IN v", "a", "b")
    check("DESCRIBE v A", "col_name | a", "data_type | int", "comment | first")
  }

  test("the output of SHOW CREATE TABLE makes the same view") {
    sql(
      """CREATE VIEW `odd view` (`a b` COMMENT 'it\'s') TBLPROPERTIES ('k' = 'a\\b') AS SELECT 1"""
    )
    def statement = spark.sql("SHOW CREATE TABLE `odd view`").head().getString(0)
    val before = statement
    sql("DROP VIEW `odd view`", before)
    assert(statement == before)
  }

  test("spark.catalog knows views") {
    sql("CREATE VIEW v AS SELECT 1 AS one")
    assert(spark.catalog.tableExists("v") && !spark.catalog.tableExists("w"))
    assert(spark.catalog.getTable(s"$db.v").tableType == "VIEW")
    assert(spark.catalog.listColumns("v").collect().map(_.name).toSeq == Seq("one"))
    sql("REFRESH TABLE v", "CACHE TABLE v")
    assert(spark.catalog.isCached("v"))
  }

  test("a view over * keeps its columns and nested fields when they move") {
    sql(
      "CREATE TABLE t (id INT, size STRUCT<w: INT, h: INT>)",
      "INSERT INTO t VALUES (1, named_struct('w', 2, 'h', 3))",
      "CREATE VIEW v AS SELECT * FROM t",
      "ALTER TABLE t ADD COLUMN floor INT FIRST",
      "ALTER TABLE t ADD COLUMN size.d INT",
      "ALTER TABLE t ALTER COLUMN size.h FIRST"
    )
    check("SELECT * FROM v", "1 | {2, 3}")
    sql("ALTER TABLE t ALTER COLUMN id TYPE BIGINT")
    fails("SELECT * FROM v", "column id from BIGINT")
    sql("ALTER TABLE t DROP COLUMN id")
    fails("SELECT * FROM v", "no longer has the column id")
  }

  test("a view works in joins with itself, subqueries and other views, from any namespace") {
    rooms()
    sql(
      "CREATE VIEW big AS WITH r AS (SELECT * FROM rooms) SELECT id FROM r WHERE beds > 2",
      "CREATE VIEW small AS SELECT id FROM rooms WHERE id NOT IN (SELECT id FROM big)",
      "CREATE VIEW hashed AS SELECT system.truncate(10, beds + 10) AS tens FROM rooms",
      "USE spark_catalog.default",
      "CREATE TEMPORARY VIEW rooms AS SELECT 9 AS id, 9 AS beds"
    )
    check(s"SELECT a.id, b.id, small.id FROM $db.big a, $db.big b, $db.small", "2 | 2 | 1")
    check(s"SELECT DISTINCT tens FROM $db.hashed", "10")
  }

  test("a view is evaluated with the reader's settings") {
    sql("CREATE VIEW v AS SELECT hour(timestamp_seconds(0)) AS h")
    withConf("spark.sql.session.timeZone" -> "Asia/Tokyo")(check("SELECT * FROM v", "9"))
  }

  test("statements take names from IDENTIFIER()") {
    sql(
      "CREATE VIEW IDENTIFIER('v' || '1') AS SELECT 1 AS one",
      "ALTER VIEW IDENTIFIER('v' || '1') SET TBLPROPERTIES ('k' = 'x')"
    )
    check("SELECT * FROM IDENTIFIER('v' || '1')", "1")
    check("SHOW TBLPROPERTIES IDENTIFIER('v' || '1') ('k')", "k | x")
    sql("DROP VIEW IDENTIFIER('v' || '1')")
    check("SHOW VIEWS")
  }

  test("nothing is written through a view") {
    rooms()
    sql("CREATE VIEW v AS SELECT * FROM rooms")
    Seq("INSERT INTO v VALUES (3, 3)", "TRUNCATE TABLE v", "ALTER TABLE v ADD COLUMN c INT")
      .foreach(fails(_, "is a view"))
    Seq("DELETE FROM v", "UPDATE v SET beds = 0").foreach(fails(_, "is a view"))
    fails("MERGE INTO v USING (SELECT 1 AS k) ON id = k WHEN MATCHED THEN DELETE", "is a view")
    check("SELECT * FROM rooms", "1 | 2", "2 | 4")
  }

  test("a definition that could not be read later is refused") {
    spark.udf.register("twice", (n: Int) => n * 2)
    sql("CREATE VIEW a AS SELECT 1 AS n", "CREATE VIEW b AS SELECT * FROM a")
    sql("CREATE TEMPORARY VIEW scratch AS SELECT 1 AS n")
    fails("CREATE OR REPLACE VIEW a AS SELECT (SELECT max(n) FROM b) AS n", "recursive")
    fails("CREATE VIEW c AS SELECT * FROM scratch", "temporary.*scratch")
    fails("CREATE VIEW c AS WITH w AS (SELECT twice(1) AS n) SELECT * FROM w", "temporary.*twice")
    fails("CREATE VIEW c (x, y) AS SELECT 1", "not enough data columns")
    fails("CREATE VIEW c WITH SCHEMA EVOLUTION AS SELECT 1 AS n", "not supported")
    check("SHOW VIEWS LIKE 'c'")
  }

  test("temporary views keep their statements") {
    sql("CREATE VIEW v AS SELECT 1 AS n", "CREATE TEMPORARY VIEW v AS SELECT 2 AS n")
    check("SHOW VIEWS", s"$ns | v | false", "(empty) | v | true")
    sql("ALTER VIEW v AS SELECT 3 AS n")
    check("SELECT * FROM v", "3")
    sql("DROP VIEW v")
    check("SELECT * FROM v", "1")
  }

  test("another engine's view is read by position, and its dialect is not dropped in silence") {
    rooms()
    val schema = Schema.of(Field.optional(1, "beds", Type.LONG), Field.optional(2, "id", Type.INT))
    val query = Map("trino" -> "SELECT id, beds FROM rooms").asJava
    val none = Map.empty[String, String].asJava
    val version =
      new ViewVersion(0, 0, 0, none, query, Seq.empty[String].asJava, null, Seq(ns).asJava)
    val catalog =
      spark.sessionState.catalogManager.currentCatalog.asInstanceOf[SeracCatalog].catalog
    val name = new TableName(Seq(ns).asJava, "v")
    catalog.views.create(name, ViewMetadata.create(s"$tmp/v", schema, version, none))

    check("SELECT beds, id FROM v", "1 | 2", "2 | 4")
    fails("CREATE OR REPLACE VIEW v AS SELECT 1 AS n", "trino.*replace.drop-dialect.allowed")
    sql(
      "CREATE OR REPLACE VIEW v TBLPROPERTIES ('replace.drop-dialect.allowed' = 'true') AS SELECT 1"
    )
    check("SELECT * FROM v", "1")
  }
}
