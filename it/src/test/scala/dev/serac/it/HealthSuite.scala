package dev.serac.it

import dev.serac.it.harness.SeracSuite

class HealthSuite extends SeracSuite {
  private def warnings = s"SELECT check_name FROM $db.t.health WHERE status = 'warn'"
  private def follow(check: String): Unit =
    sql(value(s"SELECT advice FROM $db.t.health WHERE check_name = '$check'"))
  private def files = rows(s"SELECT file_path FROM $db.t.data_files").toSet

  test("small MERGEs that rewrite whole files are told so, and the advice ends it") {
    sql("CREATE TABLE t AS SELECT id, 0 AS v FROM range(0, 1000, 1, 1)")
    for (id <- 1 to 3)
      sql(
        s"MERGE INTO t USING (SELECT $id AS id) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET v = 1"
      )
    check(
      s"SELECT check_name, value FROM $db.t.health WHERE status = 'warn'",
      "write_amplification | 1000.0"
    )

    follow("write_amplification")
    check(warnings)
  }

  test("following the advice moves a mistyped property's value to the right key") {
    sql("CREATE TABLE t (id INT) TBLPROPERTIES ('write.merge.mod' = 'merge-on-read')")
    follow("properties")
    follow("properties")
    check(warnings)
    check("SHOW TBLPROPERTIES t ('write.merge.mode')", "write.merge.mode | merge-on-read")
  }

  test("maintain sorts only the files that overlap") {
    sql("CREATE TABLE t (id BIGINT)", "ALTER TABLE t WRITE ORDERED BY id")
    for (start <- Seq(0, 100, 200))
      sql(s"INSERT INTO t SELECT id * 2 FROM range($start, $start + 100)")
    val sorted = files
    sql("INSERT INTO t VALUES (251), (253)")
    check(warnings, "small_files")

    sql("CALL system.maintain('t')")
    assert((files.size, (files & sorted).size) == (3, 2))
    assert(rows("CALL system.maintain('t')").forall(_.contains("nothing to do")))
    agree("t")
  }

  test("maintain merges manifests, and then expires what the retention lets go") {
    sql(
      "CREATE TABLE t (p INT) PARTITIONED BY (p) TBLPROPERTIES ('history.expire.max-snapshot-age-ms' = '0')"
    )
    for (p <- 1 to 11) sql(s"INSERT INTO t VALUES ($p)")
    check(warnings, "manifests", "snapshots")

    sql("CALL system.maintain('t')")
    check(
      s"SELECT check_name, value FROM $db.t.health WHERE value > 0",
      "manifests | 1.0",
      "snapshots | 1.0"
    )
    agree("t")
  }

  test("with auto-maintain a writer keeps files few, and a failure there does not fail the write") {
    sql("CREATE TABLE t (id INT) TBLPROPERTIES ('serac.auto-maintain' = 'true')")
    for (id <- 1 to 8) sql(s"INSERT INTO t VALUES ($id)")
    assert(files.size == 4)
    check("SELECT sum(id) FROM t", "36")

    storage.delete(java.util.List.of(files.head))
    sql("INSERT INTO t VALUES (9)")
    assert(files.size == 5)
  }
}
