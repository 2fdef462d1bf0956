package dev.serac.it

import java.nio.file.{Files, Path, Paths}
import java.util.concurrent.TimeUnit

import dev.serac.it.harness.Harness
import org.scalatest.funsuite.AnyFunSuite

/** Runs `./serac` as a user does, with the packaged jar, in a folder with a space in its name. */
class LauncherSuite extends AnyFunSuite {
  private val root = Paths.get(sys.props.getOrElse("serac.root", "..")).toRealPath()
  private lazy val folder: Path = Files.createDirectory(Harness.scratch.resolve("my lakehouse"))

  private case class Result(status: Int, out: String, err: String)

  private def launch(input: String, arguments: String*): Result = {
    val (out, err) = (folder.resolve("out"), folder.resolve("err"))
    val builder = new ProcessBuilder((root.resolve("serac").toString +: arguments): _*)
      .directory(folder.toFile)
      .redirectInput(Files.writeString(folder.resolve("in"), input).toFile)
      .redirectOutput(out.toFile)
      .redirectError(err.toFile)
    builder.environment.put("SERAC_JAVA_OPTS", "-Xmx1g -XX:TieredStopAtLevel=1")
    val process = builder.start()
    try assert(process.waitFor(10, TimeUnit.MINUTES))
    finally process.destroyForcibly()
    Result(process.exitValue, Files.readString(out), Files.readString(err))
  }

  test("the tour runs twice, and shows each state of its table") {
    val tour = root.resolve("examples/tour.sql").toString

    val result = launch("", "--format", "csv", "-f", tour, "-f", tour)

    assert(result.status == 0, result.err)
    val statuses = result.out.linesIterator.filter(_.matches("(open|shipped),.*")).toSeq
    val loaded = Seq("open,10000", "shipped,90000")
    val once = loaded ++ Seq("open,9500", "shipped,90900") ++ loaded
    assert(statuses.map(_.split(',').take(2).mkString(",")) == once ++ once)
    assert(result.out.contains("files after compaction,orders\n3,100402\n"))
    assert(Files.exists(folder.resolve("serac-warehouse/catalog.db")))
  }

  test("a piped script prints its results, and stops at the line of its first error") {
    val script = Seq(
      "\uFEFFCREATE TABLE t (id INT, name STRING); -- in lakehouse.default",
      "INSERT INTO t VALUES (1, 'é;'), (2, NULL);",
      "SELECT id, name, array(id) AS id FROM lakehouse.default.t ORDER BY 1;",
      "SELECT id,",
      "  nmae FROM t;",
      "SELECT 'not reached'"
    ).mkString("\r\n")

    val result = launch(script, "--format=json", "--warehouse", "other tables")

    assert(result.status == 1)
    assert(
      result.out == """{"id":1,"name":"é;","id":[1]}""" + "\n" + """{"id":2,"name":null,"id":[2]}""" + "\n"
    )
    val report = result.err.linesIterator.dropWhile(!_.startsWith("Error")).toSeq
    assert(report.head.startsWith("Error in standard input, line 5: [UNRESOLVED_COLUMN"))
    assert(report.tail == Seq("    nmae FROM t", "    ^"))
  }

  test("a Hive catalog says that this Spark has no client for it") {
    val hive = Seq("" -> "dev.serac.spark.SeracCatalog", ".uri" -> "thrift://127.0.0.1:1")
    val flags = hive.flatMap { case (key, value) =>
      Seq("--conf", s"spark.sql.catalog.h$key=$value")
    }

    val result = launch("SHOW NAMESPACES IN h", flags: _*)

    assert(result.status == 1 && result.err.contains("needs Hive's metastore client"), result.err)
  }

  test("a wrong flag exits with 2 and prints no result") {
    val result = launch("", "--format", "xml")

    assert((result.status, result.out) == (2, ""))
    assert(result.err.contains("Use table, csv or json"))
  }
}
