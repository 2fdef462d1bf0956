package dev.serac.it.harness

import java.net.{InetAddress, Socket}
import java.nio.file.{Files, Paths}

import scala.concurrent.duration._
import scala.util.Try

/** Apache Iceberg's reference REST server, in a JVM of its own. */
private[harness] object RestServer {

  /** Returns the port on loopback. */
  def start(): Int = {
    val jars = Harness.icebergJar.resolveSibling("rest")
    require(Files.exists(jars), s"The REST server is not at $jars. `mvn verify` puts it there.")
    val folder = Files.createDirectory(Harness.scratch.resolve("rest"))
    val (source, log) = (folder.resolve("Launcher.java"), folder.resolve("log"))
    Files.copy(getClass.getResourceAsStream("/rest-server/Launcher.java"), source)
    val port = Servers.freePort()
    val java = Paths.get(sys.props("java.home"), "bin", "java").toString
    val flags = Seq("-Xmx512m", "-XX:TieredStopAtLevel=1", "-cp", s"${jars.toAbsolutePath}/*")
    val command = new ProcessBuilder(java +: flags ++: Seq(s"$source", s"$port", s"$folder"): _*)
    val process = command.redirectErrorStream(true).redirectOutput(log.toFile).start()
    Harness.onStop(() => process.destroyForcibly().waitFor())

    val deadline = 2.minutes.fromNow
    while (Try(new Socket(InetAddress.getLoopbackAddress, port).close()).isFailure) {
      if (!process.isAlive || deadline.isOverdue()) {
        sys.error(s"The REST server did not start:\n${Files.readString(log)}")
      }
      Thread.sleep(100)
    }
    port
  }
}
