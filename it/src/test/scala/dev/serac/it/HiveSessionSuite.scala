package dev.serac.it

import java.net.URI

import scala.util.Using

import dev.serac.it.harness.{Backend, Engine, Harness, SeracSuite, ThriftProxy}

/** `SeracSessionCatalog` on the metastore that Spark's own Hive catalog uses. */
class HiveSessionSuite extends SeracSuite {
  override def backend: Backend = Backend.hive

  private def session(): Engine = {
    val engine = Harness.seracWithHive(backend.options("uri"))
    check("SHOW TABLES")
    engine.sql(s"USE $ns")
    engine
  }

  test("Iceberg, Spark and Hive tables share a database") {
    val shared = session()
    shared.sql(
      "CREATE TABLE ice USING iceberg AS SELECT 1 AS id",
      "CREATE TABLE plain USING parquet AS SELECT 2 AS id",
      "CREATE TABLE old STORED AS TEXTFILE AS SELECT 3 AS id",
      "CREATE VIEW every AS SELECT * FROM ice UNION SELECT * FROM plain UNION SELECT * FROM old",
      "MERGE INTO ice USING plain ON ice.id = plain.id WHEN NOT MATCHED THEN INSERT *",
      "ALTER TABLE ice SET TBLPROPERTIES ('serac.auto-maintain' = 'true')",
      "INSERT INTO ice VALUES (4)"
    )
    shared.check("SELECT * FROM every", "1", "2", "3", "4")
    shared.check(s"SELECT count(*) FROM $ns.ice.snapshots WHERE operation = 'append'", "3")
    assert(shared.rows("SHOW TABLES").size == 4)
    agree("ice")

    check("SHOW TABLES", s"$ns | ice | false")
    fails("SELECT * FROM plain", "TABLE_OR_VIEW_NOT_FOUND")
    fails("CREATE OR REPLACE TABLE plain AS SELECT 0 AS id", "already exists")
    fails("ALTER TABLE ice RENAME TO old", "already exists")
    sql("DROP TABLE IF EXISTS plain", "DROP VIEW IF EXISTS every", "DROP TABLE IF EXISTS old PURGE")
    shared.check("SELECT * FROM every", "1", "2", "3", "4")

    shared.sql("USE default")
    shared.fails(s"DROP DATABASE $ns", "SCHEMA_NOT_EMPTY")
    shared.sql(s"DROP DATABASE $ns CASCADE")
    check(s"SHOW NAMESPACES IN lakehouse LIKE '$ns'")
  }

  for (format <- Seq("USING parquet", "STORED AS ORC")) {
    test(s"snapshot and migrate take a managed table $format") {
      val shared = session()
      shared.sql(
        s"CREATE TABLE t (id INT, site STRING) $format PARTITIONED BY (site)",
        "INSERT INTO t PARTITION (site = 'a') VALUES (1)",
        "INSERT INTO t PARTITION (site = 'b') VALUES (2)"
      )
      shared.check("CALL system.snapshot('t', 'trial')", "2")
      shared.sql("DELETE FROM trial WHERE id = 2")
      shared.fails("CALL system.migrate('trial')", "already an Iceberg table")

      shared.check("CALL system.migrate('t')", "2")

      shared.sql("UPDATE t SET id = 3 WHERE id = 1")
      shared.check("SELECT * FROM t_backup_", "1 | a", "2 | b")
      shared.sql("DROP TABLE t_backup_")
      apache.check("SELECT * FROM t UNION ALL SELECT * FROM trial", "3 | a", "2 | b", "1 | a")
    }
  }

  test("a migration that fails at its commit leaves the source as it was") {
    val shared = session()
    shared.sql("CREATE TABLE t USING parquet AS SELECT 1 AS id")

    val uri = URI.create(backend.options("uri"))
    Using.resource(new ThriftProxy(uri.getPort)) { proxy =>
      val failing = Harness.seracWithHive(uri.toString)
      failing.spark.conf
        .set("spark.sql.catalog.spark_catalog.uri", s"thrift://127.0.0.1:${proxy.port}")
      proxy.before("lock")(proxy.close())

      failing.fails(s"CALL system.migrate('$ns.t')", "Cannot connect")
    }

    shared.check("SHOW TABLES", s"$ns | t | false")
    shared.check("SELECT * FROM t", "1")
    assert(shared.rows("DESCRIBE EXTENDED t").exists(_.startsWith("Type | MANAGED")))
  }
}
