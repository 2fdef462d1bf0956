package dev.serac.it

import java.io.StringReader
import java.net.{InetAddress, ServerSocket}
import java.nio.file.{Files, Path, Paths}
import java.nio.file.attribute.PosixFilePermissions
import java.util.Properties

import scala.jdk.CollectionConverters._
import scala.sys.process._
import scala.util.Using

import dev.serac.it.harness.{Engine, Harness, Servers}
import org.scalatest.funsuite.AnyFunSuite

/** Runs `./stand` as a user does. */
class StandCommandSuite extends AnyFunSuite {
  private val script = Paths.get(sys.props.getOrElse("serac.root", ".."), "stand").toRealPath()

  private case class Result(status: Int, out: String, err: String)

  private def stand(folder: Path, arguments: String*): Result = {
    val (out, err) = (new StringBuffer, new StringBuffer)
    val log = ProcessLogger(line => out.append(s"$line\n"), line => err.append(s"$line\n"))
    val command = Seq(script.toString, "--dir", folder.toString) ++ arguments
    Result(Process(command, None, "PATH" -> Servers.searchPath).!(log), s"$out", s"$err")
  }

  private def sessionOn(started: Result): Engine = {
    assert(started.status == 0, started.err)
    val settings = new Properties
    settings.load(new StringReader(started.out))
    Harness.serac(settings.asScala.toMap.collect {
      case (s"spark.sql.catalog.lakehouse.$key", value) => key -> value
    })
  }

  test("it passes over a busy port, starts twice, and keeps its tables until it is removed") {
    Files.setPosixFilePermissions(Harness.scratch, PosixFilePermissions.fromString("rwxr-xr-x"))
    val folder = Harness.scratch.resolve("my stand")
    Using.resource(new ServerSocket(0, 0, InetAddress.getLoopbackAddress)) { busy =>
      val port = busy.getLocalPort
      def start() = stand(folder, "start", s"--postgres-port=$port", "--minio-port", s"$port")
      try {
        val first = start()
        assert(first.err.contains(s"Port $port is busy") && !first.out.contains(s":$port"))
        sessionOn(first).sql("CREATE TABLE lakehouse.db.t AS SELECT 1 AS id")
        assert(start().out == first.out)

        for (_ <- 1 to 2) assert(stand(folder, "stop").status == 0)
        val commands =
          ProcessHandle.allProcesses.iterator.asScala.map(_.info.commandLine.orElse(""))
        assert(!commands.exists(_.contains(folder.toString)))

        sessionOn(start()).check("SELECT * FROM lakehouse.db.t", "1")
      } finally stand(folder, "remove")
    }
    assert(!Files.exists(folder))
  }

  test("it leaves alone a folder that is not its own") {
    val folder = Files.createTempDirectory(Harness.scratch, "other")
    val notes = Files.createDirectory(folder.resolve("postgres"))

    val result = stand(folder, "remove")

    assert(result.status == 1 && result.err.contains("holds other files"))
    assert(Files.exists(notes))
  }
}
