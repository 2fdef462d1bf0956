package dev.serac.it.harness

import java.io.File
import java.net.{InetAddress, ServerSocket, URI}
import java.nio.file.{Files, Path}
import java.nio.file.attribute.PosixFilePermissions

import scala.concurrent.duration._
import scala.jdk.CollectionConverters._
import scala.util.{Try, Using}

/** Real servers on loopback, which live until the run ends. Each method returns the port. */
object Servers {
  val AccessKey = "serac-test-key"
  val SecretKey = "serac-test-s3-secret"
  val DatabaseUser = "iceberg"
  val DatabasePassword = "serac-test-database-password"

  def postgres(): Int = {
    val bin = Programs.folderOf("postgresql", "initdb", "pg_ctl")
    val folder = Files.createDirectory(Harness.scratch.resolve("postgres"))
    val password = Files.writeString(folder.resolve("password"), DatabasePassword)
    val asUser = if (sys.props("user.name") == "root") handToNobody(folder) else Nil
    def run(program: String, arguments: String*): Unit =
      Programs.run(asUser ++ Seq(s"$bin/$program", "-D", s"$folder/data") ++ arguments, folder)

    val port = freePort()
    run("initdb", "-U", DatabaseUser, "-A", "md5", s"--pwfile=$password", "-E", "UTF8", "--no-sync")
    // Every session of every test has a pool of its own.
    val settings = s"-h 127.0.0.1 -p $port -k '' -N 900 -F"
    run("pg_ctl", "start", "--wait", "-l", s"$folder/log", "-o", settings)
    Harness.onStop(() => run("pg_ctl", "stop", "-m", "immediate"))
    port
  }

  def minio(bucket: String, accessKey: String = AccessKey, secretKey: String = SecretKey): Int = {
    val program = Programs.folderOf("minio-server", "minio").resolve("minio")
    val data = Harness.scratch.resolve(s"minio-$bucket")
    val log = Harness.scratch.resolve(s"minio-$bucket.log")
    Files.createDirectories(data.resolve(bucket))
    val port = freePort()
    val command =
      new ProcessBuilder(s"$program", "server", "--address", s"127.0.0.1:$port", s"$data")
    command.environment.putAll(
      Map(
        "MINIO_ROOT_USER" -> accessKey,
        "MINIO_ROOT_PASSWORD" -> secretKey,
        "MINIO_UPDATE" -> "off",
        "MINIO_BROWSER" -> "off"
      ).asJava
    )
    val process = command.redirectErrorStream(true).redirectOutput(log.toFile).start()
    Harness.onStop(() => process.destroyForcibly().waitFor())

    val health = URI.create(s"http://127.0.0.1:$port/minio/health/cluster").toURL
    await("MinIO", process, log)(health.openStream.close())
    port
  }

  /** Returns once the probe passes. */
  private[harness] def await(name: String, server: Process, log: Path)(probe: => Unit): Unit = {
    val deadline = 5.minutes.fromNow
    while (Try(probe).isFailure) {
      if (!server.isAlive || deadline.isOverdue()) {
        sys.error(s"$name did not start:\n${Files.readString(log)}")
      }
      Thread.sleep(100)
    }
  }

  /** A PATH that has the programs of both servers. */
  def searchPath: String = Seq(
    Programs.folderOf("postgresql", "initdb", "pg_ctl"),
    Programs.folderOf("minio-server", "minio"),
    sys.env("PATH")
  ).mkString(File.pathSeparator)

  def freePort(): Int =
    Using.resource(new ServerSocket(0, 0, InetAddress.getLoopbackAddress))(_.getLocalPort)

  /** PostgreSQL refuses to run as root. Returns the words that run a command as another user. */
  private def handToNobody(folder: Path): Seq[String] = {
    Files.setPosixFilePermissions(folder.getParent, PosixFilePermissions.fromString("rwxr-xr-x"))
    Programs.run(Seq("chown", "-R", "nobody", folder.toString), folder)
    Seq("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups")
  }
}
