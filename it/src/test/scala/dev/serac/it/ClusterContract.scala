package dev.serac.it

import java.nio.file.Files
import java.util.concurrent.atomic.AtomicReference

import scala.collection.mutable
import scala.jdk.CollectionConverters._

import dev.serac.it.harness.{Backend, Cluster, Harness, Servers}
import dev.serac.it.harness.Backend.stand.proxy
import dev.serac.it.harness.S3Proxy.Request
import dev.serac.storage.{Locations, Storages}
import org.apache.hadoop.conf.Configuration
import org.scalatest.BeforeAndAfterAll
import org.scalatest.funsuite.AnyFunSuite

/**
 * The packaged jar on executors of their own, with PostgreSQL and MinIO, through Spark Connect.
 * Only the driver has the database's password, so no executor can reach the catalog.
 */
abstract class ClusterContract(serializer: String, ownHadoopAws: Boolean)
    extends AnyFunSuite
    with BeforeAndAfterAll {
  import ClusterContract._

  protected val namespace: String = serializer.toLowerCase
  private var started = Option.empty[Cluster]

  protected lazy val cluster: Cluster = {
    val passwords = Harness.scratch.resolve(s"$namespace.pgpass")
    Files.writeString(passwords, s"*:*:*:*:${Servers.DatabasePassword}")
    val settings = catalog("lakehouse", Map.empty) ++ catalog("archive", archiveOptions) ++ Map(
      "spark.serializer" -> s"org.apache.spark.serializer.$serializer",
      "spark.serac.expiry.maxDriverEntries" -> "0",
      // The cluster's own S3 settings are those of the second store.
      "spark.hadoop.fs.s3a.endpoint" -> archiveOptions("s3.endpoint"),
      "spark.hadoop.fs.s3a.endpoint.region" -> "us-east-1",
      "spark.hadoop.fs.s3a.path.style.access" -> "true",
      "spark.hadoop.fs.s3a.access.key" -> ArchiveKey,
      "spark.hadoop.fs.s3a.secret.key" -> ArchiveSecret
    )
    val opened =
      new Cluster(settings, ownHadoopAws, Map("org.postgresql.pgpassfile" -> s"$passwords"))
    started = Some(opened)
    opened.sql(s"CREATE NAMESPACE lakehouse.$namespace", s"USE lakehouse.$namespace")
    opened
  }

  override def afterAll(): Unit = started.foreach(_.close())

  /** Ids below 1000, in four files. */
  protected def load(table: String, properties: String): Unit = cluster.sql(
    s"""CREATE TABLE $table TBLPROPERTIES ($properties)
      AS SELECT id, 0L AS v FROM range(0, 1000, 1, 4)"""
  )

  /** Of the ids that end in 0, it deletes 10, updates 90 and inserts 20. */
  protected def merge(table: String): Unit = cluster.sql(
    s"""MERGE INTO $table t USING (SELECT id, 1L AS v FROM range(0, 1200, 10, 4)) s ON t.id = s.id
      WHEN MATCHED AND t.id % 100 = 0 THEN DELETE
      WHEN MATCHED THEN UPDATE SET v = t.v + s.v
      WHEN NOT MATCHED THEN INSERT *"""
  )

  protected def checkMerged(table: String): Unit =
    cluster.check(s"SELECT count(*), sum(id), sum(v) FROM $table", "1010 | 516900 | 110")

  /** Kills the first executor that sends a data file, before the store has answered it. */
  protected def withAWriterKilled(body: => Unit): Unit = {
    val victim = new AtomicReference[String]
    proxy.watching { request =>
      val sender = Cluster.senderOf(request)
      if (request.method == "PUT" && isContent(request) && victim.compareAndSet(null, sender)) {
        cluster.killExecutor(sender)
      }
    }(body)
    assert(victim.get != null)
  }

  /** They are too young for a listing, so a view tells of them as an old inventory would. */
  protected def removeStrayFiles(table: String): Unit = {
    val folder = folderOf(table)
    storage.write(s"$folder/data/stray.parquet", Array[Byte](1))
    val stored = filesIn(folder)
    val live = cluster.rows(s"SELECT file_path FROM $namespace.$table.all_files")
    val strays = stored.filter(_.contains("/data/")).diff(live)

    cluster.check(s"CALL system.remove_orphan_files('$table')")
    cluster.sql(
      s"""CREATE OR REPLACE TEMPORARY VIEW aged AS SELECT TIMESTAMP '2020-01-01' AS last_modified,
        explode(array('${stored.mkString("', '")}')) AS file_path"""
    )
    cluster.check(
      s"CALL system.remove_orphan_files('$table', file_list_view => 'aged')",
      strays: _*
    )
  }

  private def folderOf(table: String): String = {
    val anyFile = cluster.value(s"SELECT max(file) FROM $namespace.$table.metadata_log_entries")
    Locations.parent(Locations.parent(anyFile))
  }

  private def filesIn(folder: String): Seq[String] = {
    val found = mutable.Buffer.empty[String]
    storage.list(folder, entry => found += entry.location)
    found.toSeq
  }

  protected def changesAndKeeps(mode: String, properties: String): Unit =
    test(s"a table is loaded, merged into and compacted by executors alone, with $mode") {
      val table = mode.filter(_.isLetter)
      val requests = proxy.requests {
        load(table, properties)
        merge(table)
        checkMerged(table)
        cluster.sql(
          s"CALL system.rewrite_data_files('$table', options => map('rewrite-all', 'true'))"
        )
        checkMerged(table)
      }

      val senders = requests.filter(isContent).map(Cluster.senderOf).toSet
      assert(senders.size == 2 && !senders(Cluster.Driver), senders)
      cluster.sql(s"CALL system.expire_snapshots('$table', older_than => TIMESTAMP '2200-01-01')")
      cluster.check(s"CALL system.verify_table('$table')")
      assert(filesIn(s"${folderOf(table)}/data").size == 1)
    }

}

object ClusterContract {
  private val ArchiveBucket = "archive"
  private val ArchiveKey = "another-test-key"
  private val ArchiveSecret = "another-test-secret"

  private lazy val archiveOptions = Map(
    "warehouse" -> s"s3://$ArchiveBucket/warehouse",
    "s3.endpoint" -> s"http://127.0.0.1:${Servers.minio(ArchiveBucket, ArchiveKey, ArchiveSecret)}",
    "s3.access-key-id" -> ArchiveKey,
    "s3.secret-access-key" -> ArchiveSecret
  )

  private def catalog(name: String, overrides: Map[String, String]): Map[String, String] = {
    val prefix = s"spark.sql.catalog.$name"
    val options = Backend.stand.options - "jdbc.password" ++ overrides
    options.map { case (key, value) =>
      s"$prefix.$key" -> value
    } +
      (prefix -> "dev.serac.spark.SeracCatalog")
  }

  private lazy val storage =
    Storages.of("lakehouse", Backend.stand.storeOptions.asJava, new Configuration(false))

  private def isContent(request: Request) = request.path.contains("/data/")

  val PlainFolder = s"s3a://$ArchiveBucket/plain"
  val CopyOnWrite = "'write.merge.mode' = 'copy-on-write'"

  def mergeOnRead(format: Int) =
    s"'write.merge.mode' = 'merge-on-read', 'format-version' = '$format'"
}
