package dev.serac.it

import dev.serac.it.harness.{Engine, SeracSuite}
import org.apache.spark.sql.DataFrame
import org.apache.spark.sql.streaming.Trigger

class StreamSinkSuite extends SeracSuite with Streams {
  private def copy(engine: Engine, mode: String = "append")(shape: DataFrame => DataFrame): Unit =
    engine.run { spark =>
      shape(spark.readStream.table(s"$db.source")).writeStream
        .outputMode(mode)
        .option("checkpointLocation", tmp.resolve("c").toString)
        .trigger(Trigger.AvailableNow())
        .toTable(s"$db.sink")
        .awaitTermination()
    }

  private def createTables(): Unit = sql(
    "CREATE TABLE source (id BIGINT)",
    "CREATE TABLE sink (id BIGINT) PARTITIONED BY (bucket(2, id))",
    "INSERT INTO source VALUES (1), (2)"
  )

  test("a repeated batch lands once, whichever connector wrote it first") {
    createTables()
    copy(apache)(identity)
    forgetBatch("c", 0)
    copy(serac)(identity)
    check("SELECT * FROM sink", "1", "2")

    sql("INSERT INTO source VALUES (3)")
    copy(serac)(identity)
    forgetBatch("c", 1)
    copy(apache)(identity)

    check("SELECT * FROM sink", "1", "2", "3")
    agree("sink")
  }

  test("a repeated batch lands once after its snapshot has expired, and leaves no file") {
    createTables()
    copy(serac)(identity)
    compact("sink")
    expire("sink")
    val files = storedFiles("sink")
    forgetBatch("c", 0)

    copy(serac)(identity)

    check("SELECT * FROM sink", "1", "2")
    assert(storedFiles("sink") == files)
  }

  test("complete mode replaces the rows in each batch") {
    createTables()
    copy(serac, "complete")(_.groupBy().count().toDF("id"))
    sql("INSERT INTO source VALUES (3)")

    copy(serac, "complete")(_.groupBy().count().toDF("id"))

    check("SELECT * FROM sink", "3")
  }

  test("update mode is refused, as a table has no key to update by") {
    createTables()

    failsWith("update")(copy(serac, "update")(_.groupBy().count().toDF("id")))
    check("SELECT * FROM sink")
  }
}
