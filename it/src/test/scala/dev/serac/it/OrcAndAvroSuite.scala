package dev.serac.it

import java.nio.file.Files

import scala.util.Using

import dev.serac.it.harness.{Backend, SeracSuite}
import dev.serac.storage.Locations
import org.apache.avro.SchemaBuilder
import org.apache.avro.file.DataFileWriter
import org.apache.avro.generic.{GenericDatumWriter, GenericRecordBuilder}

class OrcAndAvroSuite extends SeracSuite {
  override def backend: Backend = Backend.local

  private val Columns =
    """id INT, flag BOOLEAN, n BIGINT, x FLOAT, y DOUBLE, m DECIMAL(9,2), big DECIMAL(38,10), d DATE,
      |ts TIMESTAMP, wall TIMESTAMP_NTZ, `1 odd name` STRING, raw BINARY,
      |box STRUCT<a: INT, list: ARRAY<STRING>>, dict MAP<STRING, STRUCT<v: DOUBLE>>""".stripMargin

  private val Rows =
    """(1, true, -9223372036854775808, float('NaN'), -0.0D, -0.01,
      | -9999999999999999999999999999.9999999999, DATE '1400-03-01',
      | TIMESTAMP '1931-05-06 07:08:09.123456', TIMESTAMP_NTZ '1400-03-01 01:02:03.5', 'сыр🧀', X'00FF',
      | named_struct('a', 1, 'list', array('p', NULL)), map('k', named_struct('v', -0.5D), '', NULL)),
      |(2, false, 7, 1.5F, 0.0D, 1234567.80, 1, DATE '2038-01-20', TIMESTAMP '2038-01-19 03:14:08',
      | TIMESTAMP_NTZ '1969-12-31 23:59:59.000001', '', X'', named_struct('a', NULL, 'list', array()), map()),
      |(3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)""".stripMargin

  private def create(table: String, format: String, columns: String, more: String*): Unit = {
    val properties = (s"'write.format.default' = '$format'" +: more).mkString(", ")
    sql(s"CREATE TABLE $table ($columns) USING iceberg TBLPROPERTIES ($properties)")
  }

  private def insertRows(table: String) =
    s"INSERT INTO $table SELECT /*+ COALESCE(1) */ * FROM VALUES $Rows"

  for (format <- Seq("orc", "avro")) {
    test(s"$format holds every type, whichever engine writes or reads it") {
      create("expected", "parquet", Columns)
      create("t", format, Columns)
      apache.sql(insertRows("expected"), insertRows("t"))
      sql(insertRows("t"))
      val twice = apache.rows("SELECT * FROM expected").flatMap(row => Seq(row, row))

      check("SELECT * FROM t", twice: _*)
      apache.check("SELECT * FROM t", twice: _*)
      check(s"SELECT DISTINCT lower(file_format) FROM $db.t.files", format)
    }

    test(s"$format files have the metrics that Apache Iceberg gives Parquet") {
      create("expected", "parquet", Columns)
      create("t", format, Columns)
      apache.sql(insertRows("expected"))
      sql(insertRows("t"))

      for (
        metric <- Seq(
          "value_counts",
          "null_value_counts",
          "nan_value_counts",
          "lower_bounds",
          "upper_bounds"
        )
      ) {
        def of(table: String) = apache.rows(
          s"SELECT key, value FROM (SELECT explode($metric) FROM $db.$table.files) WHERE key <= 12"
        )
        assert(of("t").sorted == of("expected").sorted, metric)
      }
    }

    test(s"$format is read by field id, with promotions, after the schema changes") {
      create("t", format, Columns)
      sql(
        insertRows("t"),
        "ALTER TABLE t DROP COLUMNS (flag, n, big, d, ts, wall, raw, box.a)",
        "ALTER TABLE t RENAME COLUMN `1 odd name` TO flag",
        "ALTER TABLE t ADD COLUMNS (n STRING, box.a INT, dict.value.w INT)",
        "ALTER TABLE t ALTER COLUMN x TYPE DOUBLE, id TYPE BIGINT, m TYPE DECIMAL(25,2)"
      )

      check(
        "SELECT * FROM t WHERE id = 1",
        "1 | NaN | -0.0 | -0.01 | сыр🧀 | {[p, null], null} | {k -> {-0.5, null},  -> null} | NULL"
      )
      check(
        "SELECT id, box IS NULL, box.a FROM t WHERE id > 1",
        "2 | false | NULL",
        "3 | true | NULL"
      )
      agreeOn("SELECT * FROM t")
    }

    test(s"$format on format 3 has variants, defaults and row ids") {
      create("t", format, "id INT, v VARIANT", "'format-version' = '3'")
      sql(
        """INSERT INTO t SELECT /*+ COALESCE(1) */ id, parse_json(json)
          |FROM VALUES (1, '{"a":[1,"b"]}'), (2, NULL) AS given(id, json)""".stripMargin,
        "ALTER TABLE t ADD COLUMN price DECIMAL(5,2) DEFAULT -1.5"
      )
      check("SELECT id, price FROM t", "1 | -1.50", "2 | -1.50")

      sql("UPDATE t SET price = 3 WHERE id = 2")

      check(
        "SELECT _row_id, to_json(v), price FROM t",
        """0 | {"a":[1,"b"]} | -1.50""",
        "1 | NULL | 3.00"
      )
      // Apache Iceberg's reader for Spark has no variants in ORC.
      agreeOn(s"SELECT _row_id, price${if (format == "avro") ", to_json(v)" else ""} FROM t")
    }

    test(s"$format positions hold across blocks, splits and both engines' delete files") {
      create(
        "t",
        format,
        "id BIGINT, tags ARRAY<STRING>",
        "'write.delete.mode' = 'merge-on-read'",
        "'write.orc.stripe-size-bytes' = '1'",
        "'write.orc.bloom.filter.columns' = 'ID, gone'",
        "'read.split.target-size' = '1000'",
        "'read.split.open-file-cost' = '1'"
      )
      sql(
        "INSERT INTO t SELECT id, array_repeat(string(id), int(id % 9)) FROM range(0, 30000, 1, 1)",
        "DELETE FROM t WHERE id % 1000 = 1"
      )
      apache.sql("DELETE FROM t WHERE id % 1000 = 2")

      val intact =
        "id = _pos AND id % 1000 NOT IN (1, 2) AND tags = array_repeat(string(id), int(id % 9))"
      for (engine <- Seq(serac, apache)) {
        engine.check(s"SELECT count(*), count_if($intact) FROM t", "29940 | 29940")
      }
      check(s"SELECT DISTINCT lower(file_format) FROM $db.t.files", format)
      assert((spark.table("t").rdd.getNumPartitions > 1) == (format == "orc"))
    }

    test(s"a cut $format file is an error that names it") {
      create("t", format, "id BIGINT")
      sql("INSERT INTO t SELECT * FROM range(0, 1000, 1, 1)")
      val file = Locations.localPath(value(s"SELECT file_path FROM $db.t.files"))
      val whole = Files.readAllBytes(file)

      for (damaged <- Seq(whole.dropRight(40), whole.dropRight(40) ++ new Array[Byte](40))) {
        Files.write(file, damaged)
        fails("SELECT sum(id) FROM t", s"${file.getFileName} of table")
      }
    }

    test(s"$format is written with each of its codecs") {
      val codecs =
        Map("orc" -> "none zlib zstd lz4 lzo snappy", "avro" -> "uncompressed gzip zstd snappy")
      sql(
        s"""CREATE TABLE t (codec STRING, text STRING) USING iceberg PARTITIONED BY (codec)
          |TBLPROPERTIES ('write.format.default' = '$format')""".stripMargin
      )
      for (codec <- codecs(format).split(" ")) {
        withConf("spark.sql.iceberg.compression-codec" -> codec) {
          sql(
            s"INSERT INTO t SELECT '$codec', concat(id, repeat('snow', 99)) FROM range(0, 200, 1, 1)"
          )
        }
      }

      check(
        s"SELECT partition.codec FROM $db.t.files WHERE file_size_in_bytes > 40000",
        codecs(format).split(" ").head
      )
      agreeOn("SELECT codec, count(*), sum(crc32(text)) FROM t GROUP BY codec")
    }
  }

  test("ORC that Spark wrote is read by the name mapping, and in its own calendar") {
    spark
      .sql(
        "SELECT DATE '1400-03-01' AS d, 7S AS n, array(named_struct('a', 'x')) AS list, 1 AS extra"
      )
      .write
      .orc(s"$tmp/files")
    sql(
      "CREATE TABLE t (n BIGINT, list ARRAY<STRUCT<a: STRING>>, d DATE, missing INT) USING iceberg"
    )
    apache.sql(s"CALL system.add_files('$ns.t', '`orc`.`$tmp/files`')")

    sql("ALTER TABLE t RENAME COLUMN n TO count")

    check("SELECT * FROM t", "7 | [{x}] | 1400-03-01 | NULL")
  }

  test("Avro without field ids is read by the name mapping") {
    val stored = SchemaBuilder
      .record("r")
      .fields
      .requiredString("extra")
      .optionalInt("n")
      .name("tags")
      .`type`
      .map
      .values
      .stringType
      .noDefault
      .endRecord
    val record = new GenericRecordBuilder(stored)
      .set("extra", "?")
      .set("n", 7)
      .set("tags", java.util.Map.of("k", "v"))
      .build
    Using.resource(new DataFileWriter(new GenericDatumWriter[AnyRef])) {
      _.create(stored, tmp.resolve("old.avro").toFile).append(record)
    }
    sql("CREATE TABLE t (tags MAP<STRING, STRING>, n BIGINT) USING iceberg")
    apache.sql(s"CALL system.add_files('$ns.t', '`avro`.`$tmp`')")

    sql("ALTER TABLE t RENAME COLUMN n TO count")

    check("SELECT * FROM t", "{k -> v} | 7")
  }

  test("a time that ORC would change is refused, and nothing is left behind") {
    create("t", "orc", "ts TIMESTAMP")
    val before = storedFiles("t")

    fails("INSERT INTO t VALUES (TIMESTAMP '1969-12-31 23:59:59.5')", "ts as ORC.*one second later")

    assert(storedFiles("t") == before)
  }
}
