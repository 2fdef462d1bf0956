package dev.serac.it

import java.nio.file.Files

import scala.jdk.CollectionConverters._
import scala.util.Using

import dev.serac.it.harness.{Cluster, Harness}

class JavaClusterSuite extends ClusterContract("JavaSerializer", ownHadoopAws = true) {
  import ClusterContract._

  changesAndKeeps("copy-on-write", CopyOnWrite)
  changesAndKeeps("position deletes", mergeOnRead(2))

  test("the cluster's own hadoop-aws works beside Serac's, with its own keys") {
    cluster.run(_.range(5).write.parquet(PlainFolder))
    cluster.run(_.read.parquet(PlainFolder).writeTo("loaded").create())

    cluster.check("SELECT sum(id) FROM loaded", "10")
  }

  test("a disk that takes no more fails the statement and nothing else") {
    val folder = Files.createTempDirectory(Harness.scratch, "full")
    def files =
      Using.resource(Files.walk(folder))(_.iterator.asScala.toSet.filter(Files.isRegularFile(_)))
    def insert(rows: Long) =
      s"INSERT INTO bounded SELECT rpad(id, 65536) FROM range(0, $rows, 1, 1)"
    cluster.sql(
      s"""CREATE TABLE bounded (text STRING) LOCATION '$folder'
        TBLPROPERTIES ('write.parquet.compression-codec' = 'uncompressed')""",
      insert(1)
    )
    val before = files

    cluster.fails(insert(Cluster.maxFileBytes / 65536 + 10), s"Cannot write \\S*$folder.*has room")

    assert(files == before)
    cluster.sql(insert(1))
    cluster.check("SELECT count(*) FROM bounded", "2")
  }

  test("a load outlives an executor") {
    withAWriterKilled(load("reloaded", CopyOnWrite))

    removeStrayFiles("reloaded")
    cluster.check("SELECT count(*), sum(id) FROM reloaded", "1000 | 499500")
  }
}
