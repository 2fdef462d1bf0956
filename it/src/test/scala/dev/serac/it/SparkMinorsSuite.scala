package dev.serac.it

import java.nio.file.{Path, Paths}
import java.util.concurrent.Executors
import java.util.jar.JarFile

import scala.concurrent.{Await, ExecutionContext, Future}
import scala.concurrent.duration.Duration
import scala.jdk.CollectionConverters._
import scala.util.Using

import dev.serac.it.harness.{Backend, Harness}
import dev.serac.it.minors.{Linker, Minor, OnThisSpark}
import org.scalactic.source.Position
import org.scalatest.{Assertions, compatible}
import org.scalatest.funsuite.AnyFunSuite

/** The packaged jars on each minor version of Spark, added with `--packages` as users add them. */
class SparkMinorsSuite extends AnyFunSuite {
  private val Seq(spark40, spark41, spark42, _) = Minor.All

  /** Two at a time: a short Spark job leaves one of two cores idle. */
  private lazy val runs: Map[Minor, Future[Minor.Result]] = {
    val threads = ExecutionContext.fromExecutorService(Executors.newFixedThreadPool(2))
    try Minor.All.map(minor => minor -> Future(runChecks(minor))(threads)).toMap
    finally threads.shutdown()
  }

  for (minor <- Minor.All) test(s"the jar links on $minor") {
    def isExempt(name: String) = minor == spark40 && name.contains("Since41")
    val (shaded, ours) = classes(minor.jar).partition(_.startsWith("dev/serac/shaded/"))

    val missing = Using.resource(new Linker(minor.jar +: minor.sparkJars)) { linker =>
      def lacking(name: String) = linker.missing(name, isExempt).map(name -> _)
      // hadoop-aws can do without other libraries, and without what takes Jackson's unshaded types.
      val ofS3a = shaded.filter(_.contains("/hadoop/")).flatMap(lacking).filter { case (_, what) =>
        what.startsWith("org/apache/hadoop/") && !what.contains("com/fasterxml")
      }
      // Hive's client is not among these jars, and is the same in every distribution of Spark 4.
      ours.filterNot(isExempt).filterNot(_.contains("/catalog/hive/")).flatMap(lacking) ++ ofS3a
    }

    assert(missing.isEmpty, missing.mkString("\n", "\n", ""))
  }

  for (minor <- Minor.All) test(s"rows and plans are right on $minor") {
    val result = Await.result(runs(minor), Duration.Inf)

    assert(result.status == 0, result.output)
    assert(result.output.contains(s"checks passed on Spark ${minor.name}."), result.output)
  }

  for ((spark, other) <- Seq(spark42 -> spark41, spark40 -> spark42))
    test(s"on $spark, the other build says which artifact to take") {
      val result = submitExample(spark, other)

      assert(result.status != 0)
      assert(result.output.contains(s"Use dev.serac:serac-spark-${spark.name}_2.13 in its place"))
    }

  test("the example job in Scala runs") {
    val result = submitExample(spark41, spark41)

    assert(result.status == 0, result.output)
    val stock = result.output.linesIterator.filter(_.matches("[a-z]+: \\d+")).toSeq
    assert(stock == Seq("bolts: 100", "nuts: 300", "washers: 400"))
  }

  private def submitExample(spark: Minor, serac: Minor): Minor.Result = {
    val job = Minor.built("examples/scala-job/target/scala-job.jar")
    spark.submit(Seq("--packages", serac.coordinate, "--class", "Stock", s"$job", "warehouse"))
  }

  private def runChecks(minor: Minor): Minor.Result = {
    val catalogs = Map(
      "lakehouse" -> Map("warehouse" -> s"${Harness.scratch}/warehouse-${minor.name}"),
      "stand" -> Backend.stand.options
    )
    val settings = catalogs.flatMap { case (name, options) =>
      options.map { case (key, value) =>
        s"spark.sql.catalog.$name.$key" -> value
      } +
        (s"spark.sql.catalog.$name" -> "dev.serac.spark.SeracCatalog")
    } + ("spark.sql.extensions" -> "dev.serac.spark.SeracExtensions")
    // Spark gets the checks and ScalaTest, but none of Serac's classes from this class path.
    val tests = Seq[Class[_]](
      getClass,
      classOf[AnyFunSuite],
      classOf[Assertions],
      classOf[Position],
      classOf[compatible.Assertion]
    )
    val main = Seq("--class", classOf[OnThisSpark].getName, "spark-internal")
    minor.submit(
      Seq("--packages", minor.coordinate) ++ Minor.conf(settings) ++ main :+ s"${Minor.root}",
      tests.map(test => Paths.get(test.getProtectionDomain.getCodeSource.getLocation.toURI))
    )
  }

  private def classes(jar: Path): Seq[String] =
    Using
      .resource(new JarFile(jar.toFile))(_.entries.asScala.map(_.getName).toList)
      .filter(name => name.startsWith("dev/serac/") && name.endsWith(".class"))
      .map(_.stripSuffix(".class"))
}
