package dev.serac.it

import dev.serac.it.harness.SeracSuite

class ChangelogViewSuite extends SeracSuite {
  private def create(arguments: String = ""): String =
    s"CALL lakehouse.system.create_changelog_view(table => '$ns.t' $arguments)"

  test("plain, paired and net changes are Apache Iceberg's, with repeated rows too") {
    sql(
      "CREATE TABLE t (id INT, v STRING)",
      "INSERT INTO t SELECT /*+ COALESCE(1) */ * FROM VALUES (1, 'a'), (2, NULL), (2, NULL), (3, 'c')",
      "UPDATE t SET v = 'z' WHERE id = 1",
      "UPDATE t SET v = 'a' WHERE id = 1",
      "DELETE FROM t WHERE id = 3",
      "INSERT INTO t VALUES (2, NULL)"
    )

    for (arguments <- Seq("", ", identifier_columns => array('id')", ", net_changes => true")) {
      agreeOn(create(arguments))
      agreeOn("SELECT * FROM t_changes")
    }
  }

  test("any change of value shows, in any type, also after the view was made") {
    sql(
      """CREATE TABLE t (k STRUCT<id: INT>, `a.b` DOUBLE, m MAP<STRING, ARRAY<FLOAT>>, j VARIANT)
        |TBLPROPERTIES ('format-version' = '3')""".stripMargin,
      """INSERT INTO t SELECT struct(id), 0D, map('x', array(1F)), parse_json('{"a": 1}')
        |FROM range(0, 5, 1, 1)""".stripMargin,
      create(", identifier_columns => array('K.id')"),
      "UPDATE t SET `a.b` = double('-0.0') WHERE k.id = 1",
      "UPDATE t SET m = map('x', array(2F)) WHERE k.id = 2",
      "UPDATE t SET j = parse_json('{\"a\": 2}') WHERE k.id = 3"
    )

    check(
      "SELECT _change_ordinal, _change_type, k.id FROM t_changes WHERE _change_ordinal > 0",
      (1 to 3).flatMap(id => Seq(s"$id | UPDATE_BEFORE | $id", s"$id | UPDATE_AFTER | $id")): _*
    )
  }

  test("updates that cannot be paired, and mistyped arguments, are refused") {
    sql(
      "CREATE TABLE t (id INT, v INT)",
      "INSERT INTO t VALUES (1, 1), (1, 2)",
      "UPDATE t SET v = 9"
    )

    sql(create(", identifier_columns => array('id')"))
    fails("SELECT * FROM t_changes", "multiple rows with the same identifier")
    fails(create(", compute_updates => true"), "identifier columns are not set")
    fails(create(", identifier_columns => array('nope')"), "nope.*cannot be resolved")
    fails(create(", identifier_columns => array('id'), net_changes => true"), "net changes")
    fails(create(", options => map('start_snapshot_id', '1')"), "start-snapshot-id")
  }
}
