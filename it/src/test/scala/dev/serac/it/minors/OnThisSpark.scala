package dev.serac.it.minors

import java.io.ObjectStreamClass
import java.net.URI
import java.nio.file.{Files, Path, Paths}
import java.util.concurrent.atomic.AtomicInteger
import java.util.jar.JarFile

import scala.jdk.CollectionConverters._
import scala.util.Using

import dev.serac.it.harness.Statements
import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.streaming.Trigger
import org.scalatest.{Args, DoNotDiscover}
import org.scalatest.events.{TestFailed, TestSucceeded}
import org.scalatest.funsuite.AnyFunSuite

/** The job that SparkMinorsSuite submits. Its argument is the root of the checkout. */
object OnThisSpark {
  private val evaluations = new AtomicInteger

  def main(arguments: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    spark.sparkContext.setLogLevel("ERROR")
    var passed = 0
    val report = Args {
      case _: TestSucceeded => passed += 1
      case failed: TestFailed =>
        println(s"FAILED: ${failed.testName}")
        failed.throwable.foreach(_.printStackTrace(System.out))
      case _ =>
    }
    val checks = new OnThisSpark(spark, Paths.get(arguments(0)))
    if (!checks.run(None, report).succeeds()) sys.exit(1)
    println(s"$passed checks passed on Spark ${spark.version}")
    spark.stop()
  }
}

/** A rule can link on another version of Spark and do nothing, so these look at plans and costs. */
@DoNotDiscover
class OnThisSpark(spark: SparkSession, root: Path) extends AnyFunSuite with Statements {
  private val Upsert = "WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *"
  private val is40 = spark.version.startsWith("4.0.")

  override def run[T](body: SparkSession => T): T = body(spark)

  sql("CREATE NAMESPACE lakehouse.db", "USE lakehouse.db")

  private def summary(table: String, keys: String*): String = value(
    s"""SELECT ${keys.map(key => s"summary['$key']").mkString(", ")}
      FROM lakehouse.db.$table.snapshots ORDER BY committed_at DESC LIMIT 1"""
  )

  /** A statement that works meanwhile has not opened the file of these rows. */
  private def hidingFileOf(table: String, condition: String)(body: => Unit): Unit = {
    val file = Paths.get(value(s"SELECT _file FROM $table WHERE $condition").stripPrefix("file:"))
    val hidden = Files.move(file, file.resolveSibling("hidden"))
    try body
    finally Files.move(hidden, file)
  }

  test("every class loads, and Java can inspect those that it serializes") {
    val loader = Thread.currentThread.getContextClassLoader
    val Seq(jar) = spark.conf.get("spark.jars").split(',').toSeq
    val names = Using
      .resource(new JarFile(Paths.get(URI.create(jar)).toFile))(_.entries.asScala.toList)
      .map(_.getName.replace('/', '.'))
      .filter(name => name.matches("dev\\.serac\\.(?!shaded).*\\.class"))
      .filterNot(_.contains(".catalog.hive.")) // Maven's jars of Spark come without Hive's client.
      .filterNot(name => is40 && name.contains("Since41"))
    assert(names.size > 500)
    for (name <- names) {
      ObjectStreamClass.lookup(Class.forName(name.stripSuffix(".class"), true, loader))
    }
  }

  test("the tour") {
    val statements = Files.readString(root.resolve("examples/tour.sql")).split(";\n").toSeq
    val results = statements.flatMap(spark.sql(_).collect()).map(_.toSeq.take(2).mkString(" "))

    val loaded = Seq("open 10000", "shipped 90000")
    assert(
      results.filter(_.matches("(open|shipped) .*")) ==
        loaded ++ Seq("open 9500", "shipped 90900") ++ loaded
    )
    assert(results.contains("3 100402"))
  }

  test("a filter skips partitions, a scan is columnar, and a count reads no file") {
    sql("""CREATE TABLE scanned PARTITIONED BY (days(at)) AS
      SELECT id, timestamp_seconds(id * 864) AS at, struct(id AS a, array(string(id)) AS b) AS s
      FROM range(300)""")
    val query = "SELECT s.b[0] FROM scanned WHERE at = timestamp_seconds(150 * 864)"

    check(query, "150")
    assert(explain(query).contains("DataFiles: 1 of ") && explain(query).contains("ColumnarToRow"))
    assert(!explain("SELECT count(*), max(id) FROM scanned").contains("BatchScan"))
  }

  for ((mode, version) <- Seq("copy-on-write" -> 2, "merge-on-read" -> 3))
    test(s"$mode: a MERGE reads its source once, and only the files of its keys") {
      val table = s"changed$version"
      val modes = Seq("merge", "update", "delete").map(kind => s"'write.$kind.mode' = '$mode'")
      sql(
        s"""CREATE TABLE $table TBLPROPERTIES (${modes.mkString(", ")},
        'format-version' = '$version') AS SELECT id, 0 AS v, 'x' AS kept FROM range(0, 300, 1, 3)"""
      )
      spark.udf.register("counted", (id: Long) => { OnThisSpark.evaluations.addAndGet(1); id })
      def merge(keys: String, clauses: String) = sql(
        s"""MERGE INTO $table t USING (SELECT counted(id) AS id, 1 + int(rand()) AS v, 'y' AS kept
          FROM range($keys)) s ON t.id = s.id $clauses"""
      )

      OnThisSpark.evaluations.set(0)
      hidingFileOf(table, "id = 150") {
        merge("299, 301", Upsert)
        merge("300, 302", "WHEN NOT MATCHED THEN INSERT *")
      }
      assert(OnThisSpark.evaluations.get == 4)
      sql(s"DELETE FROM $table WHERE id = 7")
      val update = s"UPDATE $table SET v = 5 WHERE id = 8"
      val plan = explain(update)
      sql(update)

      check(s"SELECT count(*), sum(v), count_if(kept = 'x') FROM $table", "301 | 8 | 298")
      if (mode == "copy-on-write") {
        assert(!plan.contains("Exchange"), plan)
        assert(!plan.linesIterator.find(_.contains("BatchScan")).get.contains("kept"), plan)
        assert(summary(table, "serac.bytes-copied").toLong > 0)
      } else {
        assert(summary(table, "serac.rows-updated", "serac.rows-copied") == "1 | 0")
        check(s"SELECT _row_id FROM $table WHERE id = 8", "8")
      }
    }

  test("tables that are bucketed alike merge with no shuffle") {
    for ((table, rows) <- Seq("left_side" -> "0, 100", "right_side" -> "90, 120")) {
      sql(s"CREATE TABLE $table PARTITIONED BY (bucket(4, id)) AS SELECT * FROM range($rows)")
    }
    val merge = s"MERGE INTO left_side t USING right_side s ON t.id = s.id $Upsert"
    withConf(
      "spark.sql.iceberg.planning.preserve-data-grouping" -> "true",
      "spark.sql.sources.v2.bucketing.enabled" -> "true",
      "spark.sql.autoBroadcastJoinThreshold" -> "-1"
    ) {
      assert(!explain(merge).contains("Exchange"), explain(merge))
      sql(merge)
    }
    check("SELECT count(*), count(DISTINCT id) FROM left_side", "120 | 120")
  }

  test("DDL, default values, branches and schema evolution") {
    sql(
      "CREATE TABLE altered (id INT, n INT DEFAULT 1) TBLPROPERTIES ('format-version' = '3')",
      "INSERT INTO altered VALUES (1, DEFAULT)",
      "ALTER TABLE altered CREATE BRANCH before",
      "ALTER TABLE altered ALTER COLUMN n SET DEFAULT 2",
      "ALTER TABLE altered ADD PARTITION FIELD bucket(2, id)",
      "INSERT INTO altered VALUES (2, DEFAULT)",
      "CREATE TABLE alike LIKE altered"
    )
    val evolve = s"""MERGE WITH SCHEMA EVOLUTION INTO alike t
      USING (SELECT 1 AS id, 2 AS n, 3 AS more) s ON t.id = s.id $Upsert"""

    check("SELECT * FROM altered", "1 | 1", "2 | 2")
    check("SELECT id FROM altered VERSION AS OF 'before'", "1")
    assert(rows("DESCRIBE EXTENDED altered").last.contains("2 rows, 2 files"))
    assert(value("SHOW CREATE TABLE alike").contains("bucket(2, id)"))
    if (is40) fails(evolve, "needs Spark 4.1")
    else {
      sql(evolve)
      check("SELECT * FROM alike", "1 | 2 | 3")
    }
  }

  test("a variant has its annotation in the file, and shapes come back as they went in") {
    sql("""CREATE TABLE variants TBLPROPERTIES ('format-version' = '3')
      AS SELECT id, parse_json(concat('{"a":', id, '}')) AS v FROM range(0, 3, 1, 1)""")
    sql("DELETE FROM variants WHERE id = 1")
    check("SELECT variant_get(v, '$.a', 'int') FROM variants", "0", "2")
    val file = Paths.get(value("SELECT DISTINCT _file FROM variants").stripPrefix("file:"))
    // In Thrift's compact form: case 16 of the union of annotations, with version 1.
    assert(Files.readAllBytes(file).containsSlice(Seq[Byte](0x0c, 0x20, 0x13, 1, 0, 0)))

    if (!is40) withConf("spark.sql.geospatial.enabled" -> "true") {
      val point = "0101000000000000000000F03F0000000000000040"
      sql(s"""CREATE TABLE shapes TBLPROPERTIES ('format-version' = '3')
        AS SELECT ST_GeogFromWKB(X'$point') AS place""")
      check("SELECT ST_AsBinary(place), ST_Srid(place) FROM shapes", s"$point | 4326")
    }
  }

  test("views") {
    sql(
      "CREATE TABLE viewed AS SELECT 1 AS id",
      "CREATE VIEW inner_view (n) AS SELECT id + 1 FROM viewed",
      "CREATE VIEW outer_view COMMENT 'both' AS SELECT * FROM inner_view",
      "CREATE TEMPORARY VIEW viewed AS SELECT 7 AS id"
    )

    check("SELECT n FROM outer_view", "2")
    assert(spark.catalog.getTable("lakehouse.db.outer_view").description == "both")
    assert(value("SHOW CREATE TABLE outer_view").contains("COMMENT 'both'"))
    fails("CREATE OR REPLACE VIEW inner_view AS SELECT * FROM outer_view", "recursive")
    fails("CREATE VIEW temporary_inside AS SELECT * FROM viewed", "INVALID_TEMP_OBJ_REFERENCE")
    sql("DROP VIEW outer_view", "DROP VIEW viewed")
    check("SHOW VIEWS", "db | inner_view | false")
  }

  test("DataFrames and caches follow commits, and a transaction is undone") {
    sql("CREATE TABLE followed AS SELECT 1 AS id", "ALTER TABLE followed CREATE TAG first")
    val frame = spark.table("followed")
    val first = value("SELECT snapshot_id FROM lakehouse.db.followed.snapshots")
    sql("INSERT INTO followed VALUES (2)")
    assert(rows(frame).sorted == Seq("1", "2"))

    sql("CACHE TABLE followed", s"CALL system.rollback_to_snapshot('db.followed', $first)")
    assert(explain("SELECT * FROM followed").contains("InMemoryRelation"))
    sql("START TRANSACTION", "INSERT INTO followed VALUES (3)")
    check("SELECT * FROM followed", "1", "3")
    sql("ROLLBACK")
    check("SELECT * FROM followed", "1")
    sql("UNCACHE TABLE followed")
  }

  test("a stream copies each append once") {
    sql("CREATE TABLE upstream (id INT)", "CREATE TABLE downstream (id INT)")
    for (id <- 1 to 2) {
      sql(s"INSERT INTO upstream VALUES ($id)")
      spark.readStream
        .format("iceberg")
        .load("lakehouse.db.upstream")
        .writeStream
        .option("checkpointLocation", "checkpoint")
        .trigger(Trigger.AvailableNow())
        .toTable("lakehouse.db.downstream")
        .awaitTermination()
    }
    check("SELECT * FROM downstream", "1", "2")
  }

  test("a table on PostgreSQL and MinIO is written, changed, read and purged") {
    val namespace = s"stand.spark_${spark.version.replace('.', '_')}"
    sql(
      s"CREATE NAMESPACE $namespace",
      s"CREATE TABLE $namespace.t AS SELECT id, 0 AS v FROM range(100)",
      s"UPDATE $namespace.t SET v = 1 WHERE id = 3"
    )
    check(s"SELECT sum(v), count(*), min(_file) LIKE 's3a://%' FROM $namespace.t", "1 | 100 | true")
    sql(s"DROP TABLE $namespace.t PURGE")
  }
}
