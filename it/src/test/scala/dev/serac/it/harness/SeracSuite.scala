package dev.serac.it.harness

import java.nio.file.{Files, Path}
import java.util.concurrent.atomic.AtomicInteger

import scala.collection.mutable
import scala.jdk.CollectionConverters._

import dev.serac.storage.{Locations, Storage, Storages}
import org.apache.hadoop.conf.Configuration
import org.apache.spark.sql.SparkSession
import org.scalactic.source.Position
import org.scalatest.Outcome
import org.scalatest.funsuite.AnyFunSuite

/**
 * A suite in SQL. Each test gets a new, empty namespace, which is the current one in its own
 * sessions of Serac and of Apache Iceberg. Statements without a prefix go to Serac.
 */
abstract class SeracSuite extends AnyFunSuite with Statements {
  import SeracSuite._

  def backend: Backend = Backend.default

  private final class Fixture {
    val namespace = s"ns${namespaces.incrementAndGet()}"
    val opened = mutable.Buffer.empty[Engine]
    lazy val serac: Engine = enter(Harness.serac(backend.options))
    lazy val apache: Engine = enter(Harness.apache(backend.apacheOptions))
    lazy val tmp: Path = Files.createDirectory(Harness.scratch.resolve(namespace))

    def enter(engine: Engine): Engine = {
      if (opened.isEmpty) engine.sql(s"CREATE NAMESPACE lakehouse.$namespace")
      engine.sql(s"USE lakehouse.$namespace")
      opened += engine
      engine
    }
  }

  private var fixture: Fixture = _

  override def withFixture(test: NoArgTest): Outcome = {
    fixture = new Fixture
    try super.withFixture(test)
    finally
      for (engine <- fixture.opened) {
        engine.spark.streams.active.foreach(_.stop())
        engine.spark.catalog.clearCache()
      }
  }

  def serac: Engine = fixture.serac
  def apache: Engine = fixture.apache
  def newSession(): Engine = fixture.enter(Harness.serac(backend.options))
  def plainSession(): Engine = fixture.enter(Harness.seracWithoutExtensions(backend.options))

  def spark: SparkSession = {
    SparkSession.setActiveSession(serac.spark)
    serac.spark
  }

  def ns: String = fixture.namespace
  def db: String = s"lakehouse.$ns"

  /** An empty local folder. */
  def tmp: Path = fixture.tmp

  def storage: Storage = Storages.of("lakehouse", backend.options.asJava, new Configuration(false))

  override def run[T](body: SparkSession => T): T = serac.run(body)

  /** The table's folder. */
  def location(table: String): String = {
    val latest = s"SELECT max_by(file, timestamp) FROM ${qualified(table)}.metadata_log_entries"
    Locations.parent(Locations.parent(value(latest)))
  }

  /** All that lies in the table's folder. */
  def storedFiles(table: String): Seq[String] = {
    val found = mutable.Buffer.empty[String]
    storage.list(location(table), entry => found += entry.location)
    found.toSeq.sorted
  }

  /** Both engines give the same rows, in any order. */
  def agreeOn(query: String)(implicit at: Position): Unit =
    assertResult(apache.rows(query).sorted, s"from Apache Iceberg for $query")(rows(query).sorted)

  /** Both engines see the same columns, rows, snapshots, refs, files and manifest entries. */
  def agree(table: String)(implicit at: Position): Unit = {
    val name = qualified(table)
    def columns(engine: Engine) = engine.run(_.table(name).schema.catalogString)
    assertResult(columns(apache), s"as the columns of $name")(columns(serac))
    agreeOn(s"SELECT * FROM $name")
    agreeOn(Facts.map { case (from, cells) => factsOf(name, from, cells) }.mkString(" UNION ALL "))
  }

  private def qualified(table: String): String = table.count(_ == '.') match {
    case 0 => s"$db.$table"
    case 1 => s"lakehouse.$table"
    case _ => table
  }
}

object SeracSuite {
  private val namespaces = new AtomicInteger

  private val Facts = Seq(
    "snapshots" -> "snapshot_id, parent_id, committed_at, operation, manifest_list",
    "refs" -> "*",
    "files" -> "content, file_path, file_format, spec_id, record_count, file_size_in_bytes",
    "entries" -> "status, snapshot_id, sequence_number, file_sequence_number, data_file.file_path"
  )

  private def factsOf(table: String, metadataTable: String, cells: String): String =
    s"SELECT '$metadataTable', CAST(struct($cells) AS STRING) FROM $table.$metadataTable"
}
