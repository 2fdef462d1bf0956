package dev.serac.it.promises

import java.io.IOException
import java.nio.file.{FileSystems, Files, Path}
import java.sql.DriverManager

import scala.jdk.CollectionConverters._
import scala.jdk.StreamConverters._
import scala.util.Using

import dev.serac.it.harness.{Engine, Harness}
import org.apache.hadoop.fs.{FileStatus, Path => HadoopPath, RawLocalFileSystem}
import org.apache.hadoop.fs.permission.FsPermission
import org.apache.spark.sql.streaming.Trigger

/**
 * A catalog, a warehouse and stream checkpoints that work in any folder. Tables name their files by
 * absolute locations, so the warehouse is mounted at one that is the same everywhere.
 */
final class KeptLakehouse private (folder: Path) {
  private val database = s"jdbc:sqlite:${folder.resolve("catalog.db")}"
  private val warehouse = Files.createDirectories(folder.resolve("warehouse"))

  private def options(disk: Class[_ <: Disk]) = Map(
    "type" -> "jdbc",
    "uri" -> database,
    "warehouse" -> "viewfs://kept/warehouse",
    "hadoop.fs.viewfs.mounttable.kept.link./warehouse" -> warehouse.toUri.toString,
    "hadoop.fs.viewfs.impl.disable.cache" -> "true",
    "hadoop.fs.file.impl" -> disk.getName
  )

  lazy val serac: Engine = enter(Harness.serac(options(classOf[Disk])))
  lazy val apache: Engine = enter(Harness.apache(options(classOf[Disk])))
  lazy val seracThatCannotDelete: Engine = enter(Harness.serac(options(classOf[DiskThatKeepsAll])))

  /** Streams what is new in one table into another, with a checkpoint that is named for that. */
  def stream(from: String, columns: Seq[String], to: String): Unit = serac.run { spark =>
    spark.readStream
      .table(s"lakehouse.kept.$from")
      .selectExpr(columns: _*)
      .writeStream
      .option("checkpointLocation", checkpoint(to).toString)
      .trigger(Trigger.AvailableNow())
      .toTable(s"lakehouse.kept.$to")
      .awaitTermination()
  }

  def checkpoint(name: String): Path = folder.resolve("checkpoints").resolve(name)

  def dataFiles(table: String): Seq[Path] = KeptLakehouse
    .filesIn(warehouse)
    .filter(file => warehouse.relativize(file).toString.matches(s"kept/$table-[^/]*/data/.*"))

  def pack(zip: Path): Unit = {
    // Open connections may hold the last commits in SQLite's log.
    Using.resource(DriverManager.getConnection(database)) {
      _.createStatement.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    }
    Using.resource(FileSystems.newFileSystem(zip, Map("create" -> "true").asJava)) { archive =>
      KeptLakehouse.copy(folder, archive.getPath("/"))
    }
  }

  private def enter(engine: Engine): Engine = {
    engine.sql("CREATE NAMESPACE IF NOT EXISTS lakehouse.kept", "USE lakehouse.kept")
    engine
  }
}

object KeptLakehouse {
  def empty(): KeptLakehouse = new KeptLakehouse(newFolder())

  def unpack(zip: Path): KeptLakehouse = {
    val folder = newFolder()
    Using.resource(FileSystems.newFileSystem(zip))(archive => copy(archive.getPath("/"), folder))
    new KeptLakehouse(folder)
  }

  private def newFolder() = Files.createTempDirectory(Harness.scratch, "kept")

  private def filesIn(folder: Path): Seq[Path] =
    Using.resource(Files.walk(folder))(_.toScala(Seq)).filter(Files.isRegularFile(_)).sorted

  private def copy(from: Path, to: Path): Unit =
    for (file <- filesIn(from) if !file.toString.matches(".*(\\.crc|-wal|-shm)")) {
      val target = to.resolve(from.relativize(file).toString)
      Files.createDirectories(target.getParent)
      Files.copy(file, target)
    }
}

/** The local disk without permissions, for each of which Hadoop would start a process. */
class Disk extends RawLocalFileSystem {
  override def setPermission(path: HadoopPath, permission: FsPermission): Unit = ()

  override def getFileStatus(path: HadoopPath): FileStatus = {
    val file = super.getFileStatus(path)
    new FileStatus(file.getLen, file.isDirectory, 1, 1, file.getModificationTime, file.getPath)
  }
}

/** Stops an erasure after its commit, as a crash would. */
final class DiskThatKeepsAll extends Disk {
  override def delete(path: HadoopPath, recursive: Boolean): Boolean =
    throw new IOException("This disk deletes nothing.")
}
