package dev.serac.it

import java.nio.file.Files
import java.util.concurrent.ConcurrentLinkedQueue

import scala.jdk.CollectionConverters._

import dev.serac.it.harness.{Engine, SeracSuite}
import org.apache.spark.sql.DataFrame
import org.apache.spark.sql.streaming.Trigger

/** Runs streams to their end, from checkpoints that a test names. */
trait Streams { this: SeracSuite =>
  val OneFile: (String, String) = "streaming-max-files-per-micro-batch" -> "1"

  /** The sorted rows of each micro-batch that has any. */
  def batches(
      table: String,
      checkpoint: String,
      options: Map[String, String] = Map.empty,
      engine: Engine = serac,
      stopAtBatch: Long = -1
  ): Seq[Seq[String]] = engine.run { spark =>
    val seen = new ConcurrentLinkedQueue[Seq[String]]
    spark.readStream
      .options(options)
      .table(s"$db.$table")
      .writeStream
      .foreachBatch { (batch: DataFrame, id: Long) =>
        if (id == stopAtBatch) throw new IllegalStateException("scripted crash")
        seen.add(batch.collect().map(_.mkString(" | ")).toSeq.sorted)
        ()
      }
      .option("checkpointLocation", tmp.resolve(checkpoint).toString)
      .trigger(Trigger.AvailableNow())
      .start()
      .awaitTermination()
    seen.asScala.filter(_.nonEmpty).toSeq
  }

  def drain(table: String, checkpoint: String, options: (String, String)*): Seq[String] =
    batches(table, checkpoint, options.toMap).flatten.sorted

  /** Makes Spark run a batch again, as it does after a crash just before it notes its success. */
  def forgetBatch(checkpoint: String, id: Int): Unit = {
    val commits = tmp.resolve(checkpoint).resolve("commits")
    Files.delete(commits.resolve(id.toString))
    Files.deleteIfExists(commits.resolve(s".$id.crc"))
  }

  def head(table: String): Long =
    long(s"SELECT snapshot_id FROM $db.$table.refs WHERE name = 'main'")

  def expire(table: String, keep: Int = 1): Unit = sql(
    s"CALL lakehouse.system.expire_snapshots('$ns.$table', TIMESTAMP '2999-01-01', $keep)"
  )

  def compact(table: String): Unit = sql(
    s"CALL lakehouse.system.rewrite_data_files('$ns.$table', options => map('rewrite-all', 'true'))"
  )
}
