package dev.serac.it

import scala.util.Using

import dev.serac.it.harness.{Backend, SeracSuite}
import dev.serac.storage.Locations
import org.apache.parquet.hadoop.ParquetFileReader
import org.apache.parquet.io.LocalInputFile

class VariantAndSpatialSuite extends SeracSuite {
  override def backend: Backend = Backend.local

  private val Documents = Seq(
    """{"a":1,"A":"x","":0,"d":1.5,"list":[{"k":true},{"k":false}],"o":{"e":1.0E300,"s":"x"}}""",
    """{"a":2,"d":2,"list":[],"o":{"s":null},"wide":12345678901234567890.5}""",
    """{"a":"text","extra":[1,null],"list":[3,null],"o":7}""",
    "{}",
    "null",
    "[1,2]",
    """{"o":""" * 20 + "1" + "}" * 20
  )

  private def create(properties: String): Unit =
    sql(
      s"CREATE TABLE t (id INT, v VARIANT, s STRUCT<w: VARIANT>) TBLPROPERTIES ('format-version'='3'$properties)"
    )

  private def source: String = {
    val values = Documents.zipWithIndex.map { case (json, id) => s"($id, '$json')" } :+ "(99, NULL)"
    s"""SELECT /*+ COALESCE(1) */ id, parse_json(json) v, named_struct('w', CAST(id AS VARIANT)) s
        FROM VALUES ${values.mkString(", ")} r(id, json)"""
  }

  private def checkRows(expected: String): Unit = {
    def shown(from: String) =
      s"SELECT id, to_json(v), schema_of_variant(v), to_json(s.w) FROM $from"
    Seq(serac, apache).foreach(_.check(shown("t"), rows(shown(s"($expected)")): _*))
  }

  private def storedSchemas: Seq[String] = rows(s"SELECT file_path FROM $db.t.files").map { file =>
    Using.resource(ParquetFileReader.open(new LocalInputFile(Locations.localPath(file)))) {
      _.getFileMetaData.getSchema.toString.replaceAll("\\s+", " ")
    }
  }

  test("shredded variants read back as written, also after an update and a compaction") {
    create(
      ", 'write.parquet.shred-variants'='true', 'write.parquet.variant-inference-buffer-size'='2'"
    )
    sql(s"INSERT INTO t $source")

    val Seq(schema) = storedSchemas
    assert(
      schema.contains("group v (VARIANT(1)) = 2 { required binary metadata; optional binary value;")
    )
    assert(
      schema.contains("required group d { optional binary value; optional int64 typed_value (DEC")
    )
    assert(!schema.contains("extra"))
    checkRows(source)
    check(
      s"SELECT value_counts[2], null_value_counts[2], size(value_counts) FROM $db.t.files",
      "8 | 1 | 3"
    )

    sql(
      "UPDATE t SET id = 100 WHERE id = 99",
      "UPDATE t SET id = 99 WHERE id = 100",
      s"INSERT INTO t $source",
      s"CALL lakehouse.system.rewrite_data_files(table => '$ns.t', options => map('rewrite-all', 'true'))"
    )
    assert(storedSchemas.map(_.contains("typed_value")) == Seq(true))
    checkRows(s"($source) UNION ALL ($source)")
  }

  test("a write option shreds one write, whose file the table then rewrites unshredded") {
    create("")
    spark
      .sql(source)
      .where("id IN (0, 1, 6)")
      .writeTo("t")
      .option("shred-variants", "true")
      .append()
    assert(storedSchemas.map(_.contains("typed_value")) == Seq(true))
    checkRows(s"SELECT * FROM ($source) WHERE id IN (0, 1, 6)")

    sql("DELETE FROM t WHERE id = 1")

    assert(storedSchemas.map(_.contains("typed_value")) == Seq(false))
    checkRows(s"SELECT * FROM ($source) WHERE id IN (0, 6)")
  }

  test("geometry and geography are stored as WKB under their Parquet types") {
    val point = "0101000000000000000000F03F0000000000000040"
    withConf("spark.sql.geospatial.enabled" -> "true") {
      sql(
        "CREATE TABLE t (id INT, g GEOMETRY(4326), h GEOGRAPHY(4326)) TBLPROPERTIES ('format-version'='3')",
        s"""INSERT INTO t SELECT /*+ COALESCE(1) */ id, CAST(st_geogfromwkb(wkb) AS GEOMETRY(4326)), st_geogfromwkb(wkb)
            FROM VALUES (1, X'$point'), (2, NULL) r(id, wkb)""",
        "UPDATE t SET id = 3 WHERE id = 1"
      )
      val query = "SELECT id, hex(st_asbinary(g)), st_srid(g), hex(st_asbinary(h)) FROM t"
      check(query, s"3 | $point | 4326 | $point", "2 | NULL | NULL | NULL")
      apache.withConf("spark.sql.geospatial.enabled" -> "true")(agreeOn(query))
      val Seq(schema) = storedSchemas
      assert(schema.contains("binary g (GEOMETRY") && schema.contains("binary h (GEOGRAPHY"))
    }
  }
}
