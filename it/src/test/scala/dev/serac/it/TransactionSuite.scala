package dev.serac.it

import dev.serac.it.harness.SeracSuite

class TransactionSuite extends SeracSuite {
  test("statements on several tables show to others only at COMMIT, and to themselves at once") {
    sql("CREATE TABLE t AS SELECT 1 AS id", "CACHE TABLE t")
    val other = newSession()
    try {
      sql(
        "START TRANSACTION",
        "ALTER TABLE t ADD COLUMN name STRING",
        "INSERT INTO t VALUES (2, 'b')",
        "MERGE INTO t USING (SELECT 2 AS id) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET name = 'c'",
        "CREATE TABLE copy AS SELECT * FROM t",
        "DELETE FROM copy WHERE id = 1"
      )
      check("SELECT * FROM t", "1 | NULL", "2 | c")
      other.check("SELECT * FROM t", "1")
      other.fails("SELECT * FROM copy", "TABLE_OR_VIEW_NOT_FOUND")

      sql("COMMIT")

      other.check("SELECT * FROM t", "1 | NULL", "2 | c")
      apache.check("SELECT * FROM copy", "2 | c")
      agree("t")
    } finally spark.catalog.clearCache()
  }

  test("ROLLBACK leaves no row and no file behind") {
    sql("CREATE TABLE t AS SELECT 1 AS id")
    val files = storedFiles("t").toSet

    sql("START TRANSACTION", "INSERT INTO t VALUES (2)", "UPDATE t SET id = id + 1", "ROLLBACK")

    check("SELECT * FROM t", "1")
    assert(storedFiles("t").toSet == files)
  }

  test("a change to a table that was only read fails the whole transaction") {
    sql("CREATE TABLE rates AS SELECT 2 AS rate", "CREATE TABLE t (total INT)", "START TRANSACTION")
    sql("INSERT INTO t SELECT rate * 10 FROM rates")
    apache.sql("UPDATE rates SET rate = 3")
    check("SELECT * FROM rates", "2")

    fails("COMMIT", "changed .*rates")

    check("SELECT * FROM t")
    fails("COMMIT", "no transaction")
  }

  test("what ROLLBACK could not undo is refused") {
    sql("CREATE TABLE t AS SELECT 1 AS id", "START TRANSACTION")

    fails("DROP TABLE t PURGE", "inside a transaction")
    fails("CALL system.expire_snapshots('t')", "inside a transaction")
    fails("CREATE VIEW v AS SELECT 1 AS id", "inside a transaction")
    fails("START TRANSACTION", "inside another")
    sql("ROLLBACK")
  }
}
