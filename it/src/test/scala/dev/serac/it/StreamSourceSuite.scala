package dev.serac.it

import dev.serac.it.harness.SeracSuite

class StreamSourceSuite extends SeracSuite with Streams {
  private def append(from: Int, until: Int): Unit =
    sql(s"INSERT INTO t SELECT * FROM range($from, $until, 1, 1)")

  private def ids(values: Int*): Seq[String] = values.map(_.toString)

  test("a restart reads what is new on its branch, and not compactions") {
    sql("CREATE TABLE t (id BIGINT)")
    assert(drain("t", "main").isEmpty)
    append(0, 2)
    append(2, 3)
    assert(drain("t", "main") == ids(0, 1, 2))

    compact("t")
    sql("ALTER TABLE t CREATE BRANCH side", s"INSERT INTO $db.t.branch_side VALUES (9)")
    append(3, 4)

    assert(drain("t", "main") == ids(3))
    assert(drain("t.branch_side", "side") == ids(0, 1, 2, 9))
  }

  test("rate limits cut the same batches as in Apache Iceberg") {
    sql("CREATE TABLE t (id BIGINT) PARTITIONED BY (truncate(4, id))")
    Seq(0 -> 2, 2 -> 7, 7 -> 9).foreach((append _).tupled)
    val limits = Map(
      "streaming-max-rows-per-micro-batch" -> "3",
      "streaming-max-files-per-micro-batch" -> "2"
    )

    val ours = batches("t", "serac", limits)

    assert(ours.size == 3)
    assert(ours == batches("t", "apache", limits, apache))
  }

  test("a delete stops the stream unless it is skipped or changed nothing") {
    sql("CREATE TABLE t (id BIGINT)")
    append(0, 1)
    apache.sql("DELETE FROM t WHERE id = 99")
    assert(drain("t", "c") == ids(0))
    sql("DELETE FROM t WHERE id = 0")
    append(1, 2)

    failsWith("Cannot process delete snapshot.*streaming-skip-delete-snapshots")(drain("t", "c"))
    assert(drain("t", "c", "streaming-skip-delete-snapshots" -> " TRUE") == ids(1))
  }

  test("a stream goes on after all that it has read has expired, but not after more") {
    sql("CREATE TABLE t (id BIGINT)")
    append(0, 1)
    assert(drain("t", "c") == ids(0))
    append(1, 2)
    expire("t")
    assert(drain("t", "c") == ids(1))

    append(2, 3)
    append(3, 4)
    expire("t")

    failsWith("have expired.*new checkpointLocation")(drain("t", "c"))
  }

  test("a new stream on an expired history gets the live rows, also across a crash") {
    sql("CREATE TABLE t (id BIGINT) TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')")
    append(0, 3)
    append(3, 5)
    sql("DELETE FROM t WHERE id = 1")
    expire("t", keep = 2)

    val crashed = Map(OneFile)
    failsWith("scripted crash")(batches("t", "c", crashed, stopAtBatch = 0))
    append(5, 6)

    assert(batches("t", "c", crashed).toSet == Set(ids(0, 2), ids(3, 4), ids(5)))
  }

  test("a table that begins with an overwrite can be streamed, from any point") {
    sql("CREATE TABLE t (id BIGINT)", "INSERT OVERWRITE t VALUES (0)")
    val first = head("t")
    append(1, 2)
    val second = value(s"SELECT unix_millis(max(committed_at)) FROM $db.t.snapshots")

    assert(drain("t", "all") == ids(0, 1))
    assert(drain("t", "id", "start-snapshot-id" -> first.toString) == ids(1))
    assert(drain("t", "after", "start-timestamp" -> (second.toLong - 1).toString) == ids(1))
    assert(drain("t", "time", "stream-from-timestamp" -> second).contains("1"))
    assert(drain("t", "future", "stream-from-timestamp" -> "99999999999999").isEmpty)
  }

  test("a rollback or a replacement under a stream stops it") {
    sql("CREATE TABLE t (id BIGINT)")
    append(0, 1)
    val first = head("t")
    append(1, 2)
    drain("t", "c")

    sql(s"CALL lakehouse.system.rollback_to_snapshot('$ns.t', $first)")
    failsWith("rolled back or replaced")(drain("t", "c"))
    sql("REPLACE TABLE t (id BIGINT)")
    failsWith("rolled back or replaced")(drain("t", "c"))
    sql("DROP TABLE t", "CREATE TABLE t AS SELECT 5L AS id")
    failsWith("rolled back or replaced")(drain("t", "c"))
  }

  test("either connector resumes the other's checkpoint in the middle of a commit") {
    // Merged manifests, of two partition specs, put the added files among older ones.
    sql(
      """CREATE TABLE t (id BIGINT) PARTITIONED BY (id)
        |TBLPROPERTIES ('commit.manifest.min-count-to-merge' = '2')""".stripMargin
    )
    apache.sql("INSERT INTO t VALUES (0), (1)", "INSERT INTO t VALUES (2), (3), (4)")
    sql("ALTER TABLE t ADD PARTITION FIELD bucket(2, id)", "INSERT INTO t VALUES (5), (6), (7)")
    val limit = Map("streaming-max-files-per-micro-batch" -> "3")
    val expected = batches("t", "whole", limit, apache)

    for ((began, resumed, at) <- Seq((apache, serac, 0), (apache, serac, 1), (serac, apache, 1))) {
      failsWith("scripted crash")(batches("t", s"$began$at", limit, began, stopAtBatch = at))
      assert(batches("t", s"$began$at", limit, resumed) == expected.drop(at))
    }
  }

  test("Apache Iceberg's checkpoint is refused once its snapshot has expired") {
    sql("CREATE TABLE t (id BIGINT)")
    append(0, 1)
    batches("t", "c", engine = apache)
    append(1, 2)
    expire("t")

    failsWith("have expired.*stream-from-timestamp")(drain("t", "c"))
  }

  test("a running stream follows renamed columns and new specs, and stops at a widened column") {
    sql("CREATE TABLE t (id INT, name STRING)")
    val query = spark.readStream.table("t").writeStream.format("memory").queryName("seen").start()
    sql(
      "ALTER TABLE t RENAME COLUMN name TO label",
      "ALTER TABLE t ADD COLUMN day INT",
      "ALTER TABLE t ADD PARTITION FIELD day",
      "INSERT INTO t VALUES (1, 'a', 7)"
    )
    query.processAllAvailable()
    check("SELECT * FROM seen", "1 | a")

    sql("ALTER TABLE t ALTER COLUMN id TYPE BIGINT")

    failsWith("column id.*Restart the query")(query.awaitTermination(60000))
  }

  test("options that a stream cannot honour are refused") {
    sql("CREATE TABLE t (id BIGINT)")

    failsWith("at least 1")(drain("t", "a", "streaming-max-rows-per-micro-batch" -> "0"))
    failsWith("has no end")(drain("t", "b", "end-snapshot-id" -> "1"))
  }
}
