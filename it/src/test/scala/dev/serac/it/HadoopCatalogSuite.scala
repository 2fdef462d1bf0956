package dev.serac.it

import java.nio.file.Paths

import dev.serac.it.harness.{Backend, Harness}
import org.apache.spark.sql.streaming.Trigger

class HadoopCatalogSuite extends FolderContract {
  override def backend: Backend = Backend.hadoop

  private def reader = spark.read.format("iceberg")
  private def writer(id: Int) = spark.sql(s"SELECT $id AS id").write.format("iceberg")

  test("save creates a table at a path, which has history and can be changed by SQL") {
    val relative = Paths.get("").toAbsolutePath.relativize(tmp.resolve("my table")).toString
    writer(1).save(relative)
    val first = reader.load(s"$relative#history").select("snapshot_id").head().getLong(0)
    writer(2).mode("overwrite").save(s"$tmp/my table")
    failsWith("already exists")(writer(3).save(s"file://$tmp/my table"))
    sql(s"UPDATE serac_path.`$tmp/my table` SET id = id * 2")

    assert(rows(reader.option("versionAsOf", first).load(relative)) == Seq("1"))
    assert(
      apache.run(s => apache.rows(s.read.format("iceberg").load(s"$tmp/my table"))) == Seq("4")
    )
  }

  test("a stream runs from one path to another") {
    writer(1).save(s"$tmp/from")
    writer(0).save(s"$tmp/to")

    for (id <- 2 to 3) {
      writer(id).mode("append").save(s"$tmp/from")
      val sink = spark.readStream.format("iceberg").load(s"$tmp/from").writeStream.format("iceberg")
      sink.option("checkpointLocation", s"$tmp/checkpoint").trigger(Trigger.AvailableNow())
      sink.option("path", s"$tmp/to").start().awaitTermination()
    }

    assert(rows(reader.load(s"$tmp/to")).sorted == Seq("0", "1", "2", "3"))
  }

  test("a path does not open the table of a catalog, nor write to one version") {
    val jdbc = Harness.serac(Backend.local.options)
    jdbc.sql(s"CREATE TABLE $db.t LOCATION '$tmp/t' AS SELECT 1 AS id")
    val file = jdbc.value(s"SELECT file FROM $db.t.metadata_log_entries")

    failsWith("belongs to a catalog")(reader.load(s"$tmp/t"))
    failsWith("belongs to a catalog")(writer(2).save(s"$tmp/t"))
    failsWith("one version of a table")(writer(2).mode("append").save(file))
    failsWith("nothing.* cannot be found")(reader.load(s"$tmp/nothing"))
    assert(rows(reader.load(file)) == Seq("1"))
  }

  test("on S3, tables are read, and writing is refused before a file is written") {
    val onS3 = Map("catalog-impl" -> "", "type" -> "hadoop", "uri" -> "")
    val theirs = Harness.apache(Backend.stand.apacheOptions -- onS3.keys + ("type" -> "hadoop"))
    val ours = Harness.serac(Backend.stand.options ++ onS3)
    theirs.sql(s"CREATE TABLE $db.t AS SELECT 1 AS id")
    ours.check(s"SELECT * FROM $db.t", "1")

    val requests = Backend.stand.proxy.requests {
      for (
        change <- Seq(
          s"INSERT INTO $db.t VALUES (2)",
          s"ALTER TABLE $db.t ADD COLUMN x INT",
          s"CREATE TABLE $db.u AS SELECT 1 AS id",
          s"DROP TABLE $db.t PURGE"
        )
      ) ours.fails(change, "atomic rename")
    }
    assert(requests.map(_.method).toSet.subsetOf(Set("GET", "HEAD")))
  }

  test("a missing warehouse and an unknown kind are named") {
    failsWith("spark.sql.catalog.lakehouse.warehouse")(open("warehouse" -> ""))
    failsWith("lakehouse.type.*Did you mean 'hadoop'")(open("type" -> "hadop"))
    val glue = "catalog-impl" -> "org.apache.iceberg.aws.glue.GlueCatalog"
    failsWith("type=rest.*signing-name=glue")(open("type" -> "", glue))
  }
}
