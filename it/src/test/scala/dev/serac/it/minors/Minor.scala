package dev.serac.it.minors

import java.io.File
import java.nio.file.{Files, Path, Paths}
import java.util.concurrent.TimeUnit

import dev.serac.it.harness.Harness
import org.apache.spark.launcher.JavaModuleOptions

/** A minor version of Spark, from Maven's jars, and the build of Serac that fits it. */
final case class Minor(name: String, build: String) {
  import Minor._

  def coordinate: String = s"dev.serac:${artifact(name)}:$version"

  def jar: Path = built(s"${module(build)}/target/${artifact(build)}-$version.jar")

  def sparkJars: Seq[Path] =
    Files
      .readString(built(s"it/sparks/$name/target/classpath.txt"))
      .split(File.pathSeparator)
      .toSeq
      .map(Paths.get(_))

  /** Runs spark-submit in an empty folder, outside the checkout. */
  def submit(arguments: Seq[String], classPath: Seq[Path] = Nil): Result = {
    val folder = Files.createTempDirectory(Harness.scratch, s"spark-$name-")
    val log = folder.resolve("log")
    val java = Seq(Paths.get(sys.props("java.home"), "bin", "java").toString) ++
      Seq("-Xmx1500m", "-Xss4m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC") ++
      JavaModuleOptions.defaultModuleOptionArray() ++
      Seq("-cp", (sparkJars ++ classPath).mkString(File.pathSeparator))
    val settings = Map(
      "spark.master" -> "local[2]",
      "spark.driver.host" -> "127.0.0.1",
      "spark.ui.enabled" -> "false",
      "spark.sql.shuffle.partitions" -> "2",
      "spark.local.dir" -> s"$folder/spark",
      "spark.jars.ivy" -> s"$folder/ivy",
      "spark.jars.ivySettings" -> ivySettings.toString
    )
    val command = java ++ ("org.apache.spark.deploy.SparkSubmit" +: conf(settings)) ++ arguments
    val process = new ProcessBuilder(command: _*)
      .directory(folder.toFile)
      .redirectErrorStream(true)
      .redirectOutput(log.toFile)
      .start()
    Harness.onStop(() => process.destroyForcibly())
    process.waitFor(20, TimeUnit.MINUTES)
    Result(process.destroyForcibly().waitFor(), Files.readString(log))
  }

  override def toString: String = s"Spark $name"
}

object Minor {
  val All: Seq[Minor] =
    Seq(Minor("4.0", "4.1"), Minor("4.1", "4.1"), Minor("4.2", "4.2"), Minor("4.3", "4.2"))

  val root: Path = Paths.get(sys.props.getOrElse("serac.root", "..")).toRealPath()

  final case class Result(status: Int, output: String)

  def conf(settings: Map[String, String]): Seq[String] =
    settings.toSeq.flatMap { case (key, value) => Seq("--conf", s"$key=$value") }

  def built(path: String): Path = {
    val file = root.resolve(path)
    require(Files.exists(file), s"$file is missing. `mvn verify` makes it.")
    file
  }

  def publishedPom(minor: String): Path = built(s"${module(minor)}/target/published.pom")

  lazy val version: String =
    "<version>(.+)</version>".r.findFirstMatchIn(Files.readString(publishedPom("4.1"))).get.group(1)

  private def artifact(minor: String) = s"serac-spark-${minor}_2.13"

  private def module(minor: String) = if (minor == "4.1") "runtime" else s"packages/spark-$minor"

  /** Ivy sees only what `mvn install` would publish, so a POM that needs more fails to resolve. */
  private lazy val ivySettings: Path = {
    val repository = Harness.scratch.resolve("repository")
    for (minor <- All) {
      val name = artifact(minor.name)
      val folder = Files.createDirectories(repository.resolve(s"dev/serac/$name/$version"))
      Files.copy(publishedPom(minor.name), folder.resolve(s"$name-$version.pom"))
      if (minor.name == minor.build) Files.copy(minor.jar, folder.resolve(s"$name-$version.jar"))
    }
    Files.writeString(
      repository.resolve("ivysettings.xml"),
      s"""<ivysettings>
        |  <settings defaultResolver="built"/>
        |  <resolvers><ibiblio name="built" m2compatible="true" root="${repository.toUri}"/></resolvers>
        |</ivysettings>""".stripMargin
    )
  }
}
