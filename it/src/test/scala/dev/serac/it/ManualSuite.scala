package dev.serac.it

import java.nio.file.{Files, Path, Paths}

import scala.jdk.StreamConverters._
import scala.util.Using
import scala.util.control.NonFatal

import dev.serac.it.harness.{Engine, Harness}
import org.apache.spark.sql.catalyst.util.StringUtils
import org.scalatest.funsuite.AnyFunSuite

/**
 * Runs the `sql` blocks of each page in docs/, in order, as a reader would in a new `./serac`
 * shell: in `lakehouse.default` of an empty catalog.
 *
 * A block that cannot run there follows a line `<!-- not run: the reason -->`. It is only parsed.
 */
class ManualSuite extends AnyFunSuite {
  private val docs = Paths.get(sys.props.getOrElse("serac.root", ".."), "docs")
  private val Block = """(?ms)^( *<!-- not run: [^\n]+ -->\s*\n)? *```sql *\n(.*?)^ *```""".r

  private case class Example(line: Int, statements: Seq[String], runs: Boolean)

  private val pages = Using
    .resource(Files.walk(docs))(_.toScala(Seq))
    .filter(_.toString.endsWith(".md"))
    .map(page => docs.relativize(page).toString -> examples(page))
    .filter { case (_, examples) => examples.nonEmpty }
    .sortBy { case (name, _) => name }

  test("the manual has SQL to run") {
    assert(pages.exists { case (_, examples) => examples.exists(_.runs) })
  }

  for ((name, examples) <- pages) test(s"the SQL in $name runs") {
    val shell = newShell()
    for (example <- examples; statement <- example.statements) {
      try
        if (example.runs) shell.sql(statement)
        else shell.run(_.sessionState.sqlParser.parsePlan(statement))
      catch {
        case NonFatal(error) =>
          fail(s"docs/$name:${example.line}: ${statement.trim}\n${error.getMessage}", error)
      }
    }
  }

  private def examples(page: Path): Seq[Example] = {
    val text = Files.readString(page)
    Block.findAllMatchIn(text).toSeq.map { block =>
      Example(
        line = text.take(block.start(2)).count(_ == '\n') + 1,
        statements = StringUtils.splitSemiColonWithIndex(block.group(2), enableSqlScripting = true),
        runs = block.group(1) == null
      )
    }
  }

  private def newShell(): Engine = {
    val warehouse = Files.createTempDirectory(Harness.scratch, "manual")
    val engine = Harness.serac(Map("warehouse" -> warehouse.toString))
    engine.sql(
      "SET spark.sql.sources.default = iceberg",
      "CREATE NAMESPACE lakehouse.default",
      "USE lakehouse.default"
    )
    engine
  }
}
