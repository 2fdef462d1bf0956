package dev.serac.it

import dev.serac.it.harness.{Engine, SeracSuite}
import java.nio.file.Files
import org.apache.avro.Schema
import org.apache.avro.file.DataFileWriter
import org.apache.avro.generic.{GenericDatumWriter, GenericRecord, GenericRecordBuilder}

class ImportSuite extends SeracSuite {
  private def addFiles(format: String, folder: String, more: String = "") =
    s"CALL system.add_files('t', '`$format`.`$tmp/$folder`'$more)"

  private def withSessionCatalog(): Engine = {
    val engine = newSession()
    engine.run { session =>
      session.conf.set("spark.sql.catalog.spark_catalog", "dev.serac.spark.SeracSessionCatalog")
      for ((key, value) <- backend.options)
        session.conf.set(s"spark.sql.catalog.spark_catalog.$key", value)
    }
    engine.sql(s"CREATE DATABASE spark_catalog.$ns LOCATION '$tmp/db'", s"USE spark_catalog.$ns")
    engine
  }

  test("Parquet, ORC and Avro files are adopted, whatever the letter case of their columns") {
    val source = spark.sql("SELECT 1 AS ID, 'a/b' AS site UNION ALL SELECT 2, NULL")
    source.write.partitionBy("site").parquet(s"$tmp/parquet")
    source.selectExpr("ID + 2 AS id", "site").write.partitionBy("site").orc(s"$tmp/orc")
    val schema = new Schema.Parser()
      .parse("""{"type": "record", "name": "r", "fields": [{"name": "id", "type": "int"}]}""")
    val folder = Files.createDirectories(tmp.resolve("avro/site=c"))
    val avro = new DataFileWriter(new GenericDatumWriter[GenericRecord](schema))
    avro.create(schema, folder.resolve("rows.avro").toFile)
    avro.append(new GenericRecordBuilder(schema).set("id", 5).build())
    avro.close()
    sql("CREATE TABLE t (id INT, site STRING) PARTITIONED BY (site)")

    check(addFiles("parquet", "parquet"), "2 | 2")
    check(addFiles("orc", "orc"), "2 | 2")
    check(addFiles("avro", "avro"), "1 | 1")

    check("SELECT * FROM t", "1 | a/b", "2 | NULL", "3 | a/b", "4 | NULL", "5 | c")
    agree("t")
    fails(addFiles("orc", "orc/"), "already exist")
  }

  test("ORC files get the counts and bounds that their footers prove, and no others") {
    val columns = "id, big, day, name, d"
    val files = Seq(
      "(1Y, 10, DATE '2024-01-01', 'a', 1D), (5Y, NULL, DATE '2024-01-31', 'c', double('NaN'))",
      "(7Y, int(NULL), DATE '1000-01-01', 'é', 2D), (9Y, NULL, NULL, repeat('a', 2000), 3D)"
    )
    for (rows <- files) {
      val file = spark.sql(s"FROM VALUES $rows AS v($columns)").coalesce(1)
      file.write.mode("append").orc(s"$tmp/orc")
    }
    sql("CREATE TABLE t (id INT, big BIGINT NOT NULL, day DATE, name STRING, d DOUBLE)")
    fails(addFiles("orc", "orc"), "nulls in the required column big")

    sql("ALTER TABLE t ALTER COLUMN big DROP NOT NULL", addFiles("orc", "orc"))

    val metrics = columns.split(", ").map(name => s"readable_metrics.$name").map { column =>
      s"concat_ws(' ', $column.null_value_count, $column.lower_bound, $column.upper_bound)"
    }
    check(
      s"SELECT ${metrics.mkString(", ")} FROM $db.t.files",
      "0 1 5 | 1 10 10 | 0 2024-01-01 2024-01-31 | 0 a c | 0",
      "0 7 9 | 2 | 1 | 0 | 0"
    )
    assert(explain("SELECT * FROM t WHERE id = 7").contains("DataFiles: 1 of 2"))
    check("SELECT id FROM t WHERE day < '1500-01-01' OR d > 100", "5", "7")
    agreeOn("SELECT id, big, name, d FROM t WHERE name >= 'b' OR big IS NULL")
  }

  test("files that would be misread are refused, and nothing is added") {
    spark.sql("SELECT 'one' AS id").write.parquet(s"$tmp/text")
    spark.sql("SELECT CAST(NULL AS INT) AS id").write.parquet(s"$tmp/nulls")
    spark.sql("SELECT 1 AS other").write.parquet(s"$tmp/other")
    spark.sql("SELECT 1 AS id, 'a' AS site").write.parquet(s"$tmp/flat")
    spark.sql("SELECT 1 AS id, 'a' AS site").write.partitionBy("site").parquet(s"$tmp/split")
    sql("CREATE TABLE t (id INT NOT NULL, site STRING)")

    fails(addFiles("parquet", "text"), "\\bid\\b")
    fails(addFiles("parquet", "nulls"), "nulls in the required column id")
    fails(addFiles("parquet", "other"), "none of its columns")
    fails(addFiles("parquet", "split"), "partition spec")
    fails(addFiles("orc", "flat"), "not a readable ORC file")
    check(s"SELECT count(*) FROM $db.t.snapshots", "0")

    sql(addFiles("parquet", "flat"), "ALTER TABLE t DROP COLUMN site")
    sql("ALTER TABLE t ADD COLUMN site STRING")
    check("SELECT * FROM t", "1 | NULL")
    fails(addFiles("parquet", "flat", ", NULL, false"), "keeps that name for an earlier column")
  }

  test("the session catalog holds Iceberg tables beside Spark's own") {
    val session = withSessionCatalog()
    session.sql(
      "CREATE TABLE plain USING parquet AS SELECT 1 AS id",
      "CREATE TABLE Ice USING iceberg PARTITIONED BY (bucket(2, id)) AS SELECT * FROM plain",
      "UPDATE ice SET id = 2",
      "ALTER TABLE ICE CREATE TAG v1",
      "CREATE TABLE twin LIKE ice"
    )

    session.check(s"SELECT * FROM $ns.ice.tag_v1 UNION ALL SELECT * FROM plain", "1", "2")
    assert(session.rows("SHOW TABLES").size == 3)
    session.fails("CREATE TABLE plain (id INT) USING iceberg", "ALREADY_EXISTS")
    session.fails("REPLACE TABLE plain USING iceberg AS SELECT 1 AS id", "another kind")
    session.sql("USE default", s"DROP DATABASE $ns CASCADE")
  }

  test("migrate turns a managed table into an Iceberg table in place") {
    val session = withSessionCatalog()
    session.sql(
      "CREATE TABLE t USING parquet PARTITIONED BY (site) AS SELECT 1 AS id, 'a' AS site",
      "INSERT INTO t VALUES (2, 'b')"
    )
    session.fails("CALL system.migrate('t', map('write.merge.mode', 'fast'))", "write.merge.mode")
    session.check("SELECT count(*) FROM t", "2")

    session.check("CALL system.migrate('t')", "2")

    session.sql("DELETE FROM t WHERE id = 1")
    session.check("SELECT * FROM t_backup_", "1 | a", "2 | b")
    session.sql("DROP TABLE t_backup_")
    session.check(s"SELECT *, contains(_file, '$tmp/db/t/site=b/') FROM t", "2 | b | true")
    session.sql("USE default", s"DROP DATABASE $ns CASCADE")
  }

  test("undrop_table brings back the last drop, if its files are all there") {
    sql("CREATE TABLE t AS SELECT 1 AS id", "DROP TABLE t", "CREATE TABLE t AS SELECT 2 AS id")
    val file = value("SELECT _file FROM t")
    fails("CALL system.undrop_table('t')", "already exists")
    sql("DROP TABLE t", "CALL system.undrop_table('t')")
    apache.check("SELECT * FROM t", "2")

    sql("DROP TABLE t")
    storage.delete(java.util.List.of(file))

    fails("CALL system.undrop_table('t')", "lost files")
    fails("CALL system.undrop_table('never')", "no record")
  }

  test("ANALYZE TABLE gives both engines' optimizers the numbers of distinct values") {
    sql(
      "CREATE TABLE t AS SELECT id, string(id % 7) AS name, array(id) AS list FROM range(0, 100, 1, 2)",
      "ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS id",
      "ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS name"
    )

    for (engine <- Seq(serac, apache)) engine.withConf("spark.sql.cbo.enabled" -> "true") {
      val counts = engine.run(_.sql("SELECT id, name FROM t").queryExecution.optimizedPlan.stats)
      assert(counts.attributeStats.values.flatMap(_.distinctCount).toSet == Set[BigInt](100, 7))
    }
    fails("ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS list", "primitive columns")
  }
}
