package dev.serac.it

import java.nio.file.{Files, Paths}

import scala.jdk.CollectionConverters._
import scala.jdk.StreamConverters._
import scala.util.{Try, Using}

import dev.serac.format.properties.{TableProperties, ViewProperties}
import dev.serac.it.harness.SeracSuite
import dev.serac.procedures.SeracProcedures
import org.apache.spark.sql.DataFrame
import org.apache.spark.sql.streaming.Trigger
import org.scalactic.source.Position

/**
 * Nothing that users type may disappear. `promises/surface.txt` lists it all, and its launcher
 * flags are checked by the shell's `FlagsTest`.
 */
class SurfaceSuite extends SeracSuite {
  private val root = Paths.get(sys.props.getOrElse("serac.root", ".."))
  private val Surface = "it/src/test/resources/promises/surface.txt"
  private val Nonsense = "?"

  private def promised(section: String): Seq[String] = {
    val lines = Files.readAllLines(root.resolve(Surface)).asScala.toSeq
    val below = lines.dropWhile(_ != s"[$section]").drop(1).takeWhile(_.nonEmpty)
    assert(below.nonEmpty, s"$Surface has no section [$section].")
    below.filterNot(_.startsWith("#"))
  }

  private def keeps(section: String)(isThere: String => Boolean)(implicit at: Position): Unit = {
    val gone = promised(section).filterNot(isThere)
    if (gone.nonEmpty)
      fail(s"Users rely on these $section, which are gone:\n${gone.mkString("\n")}")
  }

  private def listsExactly(section: String, present: Seq[String])(implicit at: Position): Unit = {
    keeps(section)(present.contains)
    val added = present.diff(promised(section))
    if (added.nonEmpty) fail(s"Add to [$section] in $Surface:\n${added.mkString("\n")}")
  }

  /** An unknown key is passed over, so one whose nonsense value is refused is still being read. */
  private def keepsReading(section: String)(use: ((String, String)) => Any): Unit = {
    use("some.other.key" -> Nonsense)
    keeps(section)(key => Try(use(key -> Nonsense)).isFailure)
  }

  private def create(): Unit = sql(
    """CREATE TABLE t (id BIGINT NOT NULL, at TIMESTAMP) PARTITIONED BY (day(at))
      |TBLPROPERTIES ('format-version' = '3', 'write.spark.accept-any-schema' = 'true')""".stripMargin,
    "INSERT INTO t VALUES (1, TIMESTAMP '2026-01-01')"
  )

  private def table: DataFrame = spark.table("t")

  test("classes and sources") {
    keeps("classes") { line =>
      val Array(name, role) = line.split(" is a ")
      Try(Class.forName(name).getConstructor().newInstance()).toOption
        .exists(Class.forName(role).isInstance)
    }
    create()
    keeps("sources")(name => Try(run(_.read.format(name).load(s"$db.t").count())).isSuccess)
  }

  test("properties") {
    val perColumn = TableProperties.perColumn.asScala.map(_.key("NAME"))
    listsExactly("table properties", (TableProperties.all.asScala.map(_.key) ++ perColumn).toSeq)
    listsExactly("view properties", ViewProperties.all.asScala.map(_.key).toSeq)
  }

  test("options and session settings") {
    create()
    keepsReading("read options")(option => spark.read.options(Map(option)).table("t").collect())
    keepsReading("stream options") { option =>
      val stream = spark.readStream.options(Map(option)).table("t").writeStream.format("noop")
      val checkpoint = "checkpointLocation" -> tmp.resolve(option._1).toString
      stream.options(Map(checkpoint)).trigger(Trigger.AvailableNow()).start().awaitTermination()
    }
    keepsReading("write options")(option => table.writeTo("t").options(Map(option)).append())
    keepsReading("session settings")(withConf(_)(table.writeTo("t").append()))
  }

  test("other keys") {
    val Literal = "\"([\\w.-]+)\"".r
    val literals = Seq("connector", "procedures", "sql-extensions")
      .flatMap(m => Using.resource(Files.walk(root.resolve(s"$m/src/main")))(_.toScala(Seq)))
      .filter(_.toString.endsWith(".java"))
      .flatMap(file => Literal.findAllMatchIn(Files.readString(file)).map(_.group(1)))
      .toSet
    val prefixes = literals.filter(_.endsWith(".")) + ""
    def isInTheCode(key: String) =
      prefixes.exists(prefix => key.startsWith(prefix) && literals(key.stripPrefix(prefix)))

    keeps("catalog options")(isInTheCode)
    keeps("other options and settings")(isInTheCode)
  }

  test("procedures") {
    val lines = SeracProcedures.all.asScala.toSeq.map(_.signature).flatMap { procedure =>
      val arguments = procedure.parameters.asScala.map { parameter =>
        val typed = s"${parameter.name} ${parameter.`type`.simpleString}"
        if (parameter.isRequired) typed else s"[$typed]"
      }
      val columns = procedure.result.map(field => s"${field.name} ${field.dataType.simpleString}")
      Seq("takes" -> arguments, "returns" -> columns).map { case (verb, parts) =>
        s"${procedure.name} $verb ${parts.mkString(", ")}"
      }
    }
    listsExactly("procedures", lines)

    create()
    fails("CALL system.rewrite_data_files('t', options => map('other', ''))", "not supported")
    keeps("procedure options") { line =>
      val Array(name, key) = line.split(' ')
      val order = if (name == "rewrite_data_files") "sort_order => 'zorder(id, at)'," else ""
      val refusal = fails(s"CALL system.$name('t', $order options => map('$key', '?'))", key)
      !refusal.getMessage.contains("not supported")
    }
  }

  test("metadata tables, metadata columns and summaries") {
    create()
    keeps("metadata tables") { line =>
      val Array(name, columns) = line.split(" has ")
      Try(spark.sql(s"SELECT $columns FROM $db.t.$name")).isSuccess
    }
    keeps("metadata columns")(column => Try(table.select(column)).isSuccess)

    sql(
      "ALTER TABLE t UNSET TBLPROPERTIES ('write.spark.accept-any-schema')",
      "ALTER TABLE t SET TBLPROPERTIES ('write.parquet.compression-codec' = 'gzip')",
      "UPDATE t SET at = at + INTERVAL 1 HOUR"
    )
    keeps("summary keys")(rows(s"SELECT explode(map_keys(summary)) FROM $db.t.snapshots").contains)
  }

  test("SQL") {
    sql(promised("statements"): _*)
    check("SHOW TABLES", s"$ns | t | false")
  }
}
