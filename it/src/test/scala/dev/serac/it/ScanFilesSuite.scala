package dev.serac.it

import scala.jdk.CollectionConverters._

import dev.serac.it.harness.SeracSuite

/** Serac reads the files of Apache Iceberg as Apache Iceberg does. */
class ScanFilesSuite extends SeracSuite {
  for (version <- Seq(2, 3)) {
    test(s"nested columns, deletes and metadata columns on format $version, after schema changes") {
      apache.sql(
        s"""CREATE TABLE t USING iceberg PARTITIONED BY (lot) TBLPROPERTIES ('format-version' = '$version',
              'write.delete.mode' = 'merge-on-read', 'write.delete.granularity' = 'partition')
            AS SELECT int(id) AS id, int(id % 2) AS lot, map('k', named_struct('a', id)) AS m,
              array(IF(id % 3 = 0, NULL, named_struct('x', float(id), 'y', string(id)))) AS items
            FROM range(0, 60, 1, 1)""",
        "DELETE FROM t WHERE id % 7 = 0",
        "ALTER TABLE t RENAME COLUMN items.element.y TO label",
        "ALTER TABLE t ALTER COLUMN items.element.x TYPE DOUBLE",
        "ALTER TABLE t ADD COLUMN m.value.b STRING",
        "ALTER TABLE t ALTER COLUMN lot TYPE BIGINT"
      )

      agreeOn("SELECT *, _file, _pos, _spec_id, _partition FROM t")
      agreeOn("SELECT id, items.label, m['k'].b FROM t WHERE id > 20")
      agreeOn("SELECT id, _deleted, input_file_name() FROM t")
    }
  }

  test("shredded variants are put together again") {
    apache.sql(
      "CREATE TABLE t (id INT, v VARIANT) USING iceberg TBLPROPERTIES ('format-version' = '3', 'write.parquet.shred-variants' = 'true')",
      """INSERT INTO t SELECT /*+ COALESCE(1) */ id, parse_json(j) FROM VALUES (1, '{"n": 1, "l": [1, 2], "d": 1.5}'),
           (2, '{"n": 2, "l": [], "d": 2.5}'), (3, '{"n": "three", "rare": {"x": null}}'), (4, '17'), (5, NULL) AS v(id, j)"""
    )

    agreeOn("SELECT id, to_json(v) FROM t")
    agreeOn("SELECT to_json(v) FROM t WHERE id IN (2, 4)")
  }

  test("a missing deletion vector fails the query, by name") {
    apache.sql(
      """CREATE TABLE t USING iceberg TBLPROPERTIES ('format-version' = '3', 'write.delete.mode' = 'merge-on-read')
         AS SELECT id FROM range(0, 9, 1, 1)""",
      "DELETE FROM t WHERE id = 1"
    )
    val vector = value(s"SELECT file_path FROM $db.t.delete_files")

    storage.delete(Seq(vector).asJava)

    fails("SELECT * FROM t", s"\\Q$vector\\E of table $db.t.*rollback_to_snapshot")
  }
}
