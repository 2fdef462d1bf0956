package dev.serac.it.harness

import java.io.File
import java.net.{InetAddress, Socket}
import java.nio.file.{Files, Paths}

import scala.jdk.CollectionConverters._
import scala.jdk.OptionConverters._

import org.apache.spark.launcher.JavaModuleOptions
import org.apache.spark.sql.{connect, SparkSession}

/**
 * A Spark Connect server and two executors, each in a JVM of its own, which get Serac through
 * `--jars`. Statements reach it from a Connect client.
 *
 * @param ownHadoopAws whether the installation has hadoop-aws and the AWS SDK, as EMR's has
 * @param driverProperties system properties that no executor has
 */
final class Cluster(
    settings: Map[String, String],
    ownHadoopAws: Boolean,
    driverProperties: Map[String, String]
) extends Statements
    with AutoCloseable {
  import Cluster._

  private val home = Files.createTempDirectory(Harness.scratch, "cluster")
  private val log = home.resolve("driver.log")
  private val port = Servers.freePort()

  private val driver: Process = {
    install()
    val conf = (defaults ++ settings).toSeq.flatMap { case (k, v) => Seq("--conf", s"$k=$v") }
    val properties = (driverProperties + (JvmName -> Driver)).map { case (k, v) => s"-D$k=$v" }
    val java = Seq(s"${sys.props("java.home")}/bin/java", "-Xmx1g", "-cp", s"$home/jars/*") ++
      jvmOptions ++ JavaModuleOptions.defaultModuleOptions.split(" ") ++ properties
    val submit = Seq("org.apache.spark.deploy.SparkSubmit", "--jars", s"${Harness.runtimeJar}") ++
      conf ++ Seq("--class", Server, "spark-internal")
    val limited = Seq("sh", "-c", s"""ulimit -f ${maxFileBytes / 512} && exec "$$@"""", "sh")
    val command = new ProcessBuilder(limited ++ java ++ submit: _*).directory(home.toFile)
    command.environment.remove("CLASSPATH")
    command.environment.putAll(
      Map("SPARK_HOME" -> s"$home", "SPARK_SCALA_VERSION" -> "2.13").asJava
    )
    command.redirectErrorStream(true).redirectOutput(log.toFile).start()
  }
  Harness.onStop(() => stopProcesses())

  private val client: SparkSession = {
    Servers.await("Spark Connect", driver, log)(
      new Socket(InetAddress.getLoopbackAddress, port).close()
    )
    val session = connect.SparkSession.builder().remote(s"sc://127.0.0.1:$port").create()
    // The other suites of this JVM must not find it.
    if (SparkSession.getDefaultSession.contains(session)) SparkSession.clearDefaultSession()
    if (SparkSession.getActiveSession.contains(session)) SparkSession.clearActiveSession()
    session
  }

  override def run[T](body: SparkSession => T): T = body(client)

  /** As `kill -9` does. The cluster starts another in its place. */
  def killExecutor(id: String): Unit = {
    val Seq(executor) = driver.descendants.iterator.asScala.toSeq
      .filter(_.info.arguments.toScala.exists(_.contains(s"-D$JvmName=$id")))
    executor.destroyForcibly()
    executor.onExit.join()
  }

  override def close(): Unit =
    try client.close()
    finally stopProcesses()

  private def stopProcesses(): Unit = {
    val executors = driver.descendants.toList
    driver.destroyForcibly().waitFor()
    executors.forEach(_.destroyForcibly())
  }

  private def jvmOptions = Seq(
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    s"-Djava.io.tmpdir=$home",
    s"-Dlog4j2.configurationFile=$home/log4j2.properties"
  )

  private def defaults = Map(
    "spark.master" -> "local-cluster[2,1,512]",
    "spark.driver.host" -> "127.0.0.1",
    "spark.connect.grpc.binding.address" -> "127.0.0.1",
    "spark.connect.grpc.binding.port" -> s"$port",
    "spark.ui.enabled" -> "false",
    "spark.executor.memory" -> "512m",
    "spark.executor.extraJavaOptions" -> s"-D$JvmName={{EXECUTOR_ID}} ${jvmOptions.mkString(" ")}",
    "spark.scheduler.minRegisteredResourcesRatio" -> "1",
    "spark.cores.max" -> "2",
    "spark.locality.wait" -> "0",
    "spark.sql.shuffle.partitions" -> "2",
    "spark.sql.extensions" -> "dev.serac.spark.SeracExtensions",
    "spark.hadoop.fs.s3a.user.agent.prefix" -> s"$${$JvmName}"
  )

  /** Links this JVM's libraries, but for Serac and what its jar brings along. */
  private def install(): Unit = {
    val jars = Files.createDirectory(home.resolve("jars"))
    val leftOut = Seq("/target/", "/dev/serac/", "/org/postgresql/", "/org/xerial/sqlite-jdbc/") ++
      (if (ownHadoopAws) Nil else Seq("/hadoop-aws/", "/software/amazon/"))
    for ((jar, number) <- sys.props("java.class.path").split(File.pathSeparator).zipWithIndex)
      if (jar.endsWith(".jar") && !leftOut.exists(jar.contains)) {
        val file = Paths.get(jar)
        Files.createSymbolicLink(jars.resolve(s"$number-${file.getFileName}"), file.toAbsolutePath)
      }
    Files.createFile(home.resolve("RELEASE"))
    Files.writeString(home.resolve("log4j2.properties"), Logging)
  }
}

object Cluster {
  val Driver = "driver"

  /** The operating system lets no process of the cluster write a larger file. */
  lazy val maxFileBytes: Long = Files.size(Harness.runtimeJar) + (1 << 20)

  private val Logging = """rootLogger.level = warn
    rootLogger.appenderRef.console.ref = Console
    appender.console.type = Console
    appender.console.name = Console"""

  private val JvmName = "serac.it.jvm"
  private val Server = "org.apache.spark.sql.connect.service.SparkConnectServer"

  /** `Driver`, or the id of the executor that sent the request. */
  def senderOf(request: S3Proxy.Request): String = request.headers("user-agent").takeWhile(_ != ',')
}
