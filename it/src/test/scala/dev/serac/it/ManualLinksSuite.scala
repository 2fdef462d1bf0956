package dev.serac.it

import java.nio.file.{Files, Path, Paths}
import java.util.Locale

import scala.jdk.StreamConverters._
import scala.util.Using

import org.scalatest.funsuite.AnyFunSuite

class ManualLinksSuite extends AnyFunSuite {
  private val root = Paths.get(sys.props.getOrElse("serac.root", ".."))
  private val Link = """\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)""".r
  private val Heading = """(?m)^#+ (.+)$""".r

  private def pagesIn(folder: String): Seq[Path] = Using
    .resource(Files.list(root.resolve(folder)))(_.toScala(Seq))
    .filter(_.toString.matches(".*\\.(md|ipynb)"))

  /** As GitHub makes them. */
  private def anchors(page: Path): Seq[String] =
    Heading.findAllMatchIn(Files.readString(page)).toSeq.map { heading =>
      val words = heading.group(1).replaceAll("""\]\(.*?\)""", "").toLowerCase(Locale.ROOT)
      words.replaceAll("[^\\w -]", "").replace(' ', '-')
    }

  test("every link leads to a file, and to a heading of it") {
    val broken = for {
      page <- Seq(".", "docs", "notebooks").flatMap(pagesIn)
      link <- Link.findAllMatchIn(Files.readString(page))
      target = if (link.group(1).isEmpty) page else page.resolveSibling(link.group(1))
      if !Files.exists(target) || Option(link.group(2)).exists(!anchors(target).contains(_))
    } yield s"${page.getFileName}: ${link.matched}"

    assert(broken.isEmpty)
  }

  test("the README leads to every page of the manual") {
    val readme = Files.readString(root.resolve("README.md"))

    assert(pagesIn("docs").filterNot(page => readme.contains(s"(docs/${page.getFileName}")).isEmpty)
  }
}
