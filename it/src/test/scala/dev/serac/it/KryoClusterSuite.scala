package dev.serac.it

import scala.util.Using

class KryoClusterSuite extends ClusterContract("KryoSerializer", ownHadoopAws = false) {
  import ClusterContract._

  changesAndKeeps("copy-on-write", CopyOnWrite)
  changesAndKeeps("deletion vectors", mergeOnRead(3))

  test("the cluster itself has no S3 client") {
    cluster.failsWith("ClassNotFound.*S3AFileSystem")(
      cluster.run(_.read.parquet(PlainFolder).count())
    )
  }

  test("one task reads one store and writes another, each with its own keys") {
    load("recent", CopyOnWrite)
    cluster.sql("CREATE NAMESPACE archive.past")
    cluster.run(_.table("recent").writeTo("archive.past.twin").create())
    merge("archive.past.twin")

    checkMerged("archive.past.twin")
    cluster.check("SELECT count(*) FROM recent JOIN archive.past.twin USING (id)", "990")
  }

  test("a transaction belongs to its Connect session, and errors reach the client") {
    load("account", CopyOnWrite)
    cluster.sql("START TRANSACTION", "DELETE FROM account WHERE id >= 10")
    cluster.check("SELECT count(*) FROM account", "10")
    Using.resource(cluster.run(_.newSession())) { other =>
      assert(other.table(s"lakehouse.$namespace.account").count() == 1000)
    }
    cluster.sql("ROLLBACK")

    cluster.check("SELECT count(*) FROM account", "1000")
    cluster.fails("SELECT * FROM account VERSION AS OF 7", "snapshot")
  }

  test("a MERGE outlives an executor that holds part of its source") {
    load("merged", CopyOnWrite)
    withAWriterKilled(merge("merged"))

    removeStrayFiles("merged")
    checkMerged("merged")
  }
}
