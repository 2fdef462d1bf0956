package dev.serac.it

import dev.serac.it.harness.{Backend, SeracSuite}
import dev.serac.it.harness.Backend.stand.proxy

/** Whole statements on PostgreSQL and MinIO. */
class StandSuite extends SeracSuite {
  override def backend: Backend = Backend.stand

  private def createAndFill(): Unit = sql(
    "CREATE TABLE t (id BIGINT, name STRING) USING iceberg",
    "INSERT INTO t SELECT id, string(id) FROM range(0, 100, 1, 1)"
  )

  test("the engines take turns on one table") {
    createAndFill()
    apache.sql("DELETE FROM t WHERE id > 1")
    sql("UPDATE t SET name = 'one' WHERE id = 1")

    check("SELECT * FROM t", "0 | 0", "1 | one")
    agree("t")
  }

  test("warm statements on one row take few requests") {
    createAndFill()
    sql("SELECT * FROM t WHERE id = 5")
    def requests(statement: String) = proxy.requests(sql(statement))

    assert(requests("SELECT * FROM t WHERE id = 6").size <= 1)
    assert(requests("INSERT INTO t VALUES (1000, 'new')").size <= 4)
    assert(requests("UPDATE t SET name = 'changed' WHERE id = 7").size <= 7)
  }

  test("a statement that the store refuses leaves the table and its folder as they were") {
    createAndFill()
    val before = storedFiles("t")

    proxy.failing(Int.MaxValue, 403)(_.path.endsWith(".metadata.json")) {
      fails("INSERT INTO t VALUES (1000, 'new')", "access denied")
    }

    check("SELECT count(*) FROM t", "100")
    assert(storedFiles("t") == before)
  }
}
