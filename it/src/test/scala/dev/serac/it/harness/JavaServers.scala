package dev.serac.it.harness

import java.io.File
import java.net.{InetAddress, Socket}
import java.nio.file.{Files, Path, Paths}

import scala.concurrent.duration._
import scala.util.Try

/** Servers on loopback, each in a JVM of its own that runs a file of `resources/servers`. */
private[harness] object JavaServers {

  /** Apache Iceberg's reference server. Returns the port. */
  def rest(): Int = start("RestServer", gathered("rest"))

  /** A Thrift metastore. Returns the port. */
  def hive(): Int = start("HiveServer", sys.props("java.class.path"))

  /** Returns the URI of the file system. */
  def hdfs(): String = {
    start("HdfsServer", sys.props("java.class.path"), gathered("hdfs"))
    Files.readString(folderOf("HdfsServer").resolve("uri"))
  }

  private def gathered(name: String): String = {
    val jars = Harness.icebergJar.resolveSibling(name)
    require(
      Files.exists(jars),
      s"The server's jars are not at $jars. `mvn verify` puts them there."
    )
    s"${jars.toAbsolutePath}/*"
  }

  private def folderOf(server: String): Path = Harness.scratch.resolve(server)

  private def start(server: String, classPath: String*): Int = {
    val folder = Files.createDirectory(folderOf(server))
    val (source, log) = (folder.resolve(s"$server.java"), folder.resolve("log"))
    Files.copy(getClass.getResourceAsStream(s"/servers/$server.java"), source)
    val port = Servers.freePort()
    val java = Paths.get(sys.props("java.home"), "bin", "java").toString
    val flags = Seq("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
    val command = new ProcessBuilder(java +: flags ++: Seq(s"$source", s"$port", s"$folder"): _*)
    command.environment.put("CLASSPATH", classPath.mkString(File.pathSeparator))
    command.directory(folder.toFile).redirectErrorStream(true).redirectOutput(log.toFile)
    val process = command.start()
    Harness.onStop(() => process.destroyForcibly().waitFor())

    val deadline = 5.minutes.fromNow
    while (Try(new Socket(InetAddress.getLoopbackAddress, port).close()).isFailure) {
      if (!process.isAlive || deadline.isOverdue()) {
        sys.error(s"$server did not start:\n${Files.readString(log)}")
      }
      Thread.sleep(100)
    }
    port
  }
}
