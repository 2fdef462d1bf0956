package dev.serac.it

import scala.util.Random

import dev.serac.it.harness.SeracSuite

/** A load that takes the scan's batches writes the same files as one that goes through rows. */
class ColumnarWriteSuite extends SeracSuite {
  private val Values = Seq(
    "n",
    "int(n % 1000)",
    "n % 2 = 0",
    "IF(n % 9 = 0, float('NaN'), float(n))",
    "IF(n % 9 = 0, -0D, n / 7D)",
    "CAST(n % 9999 / 100 AS DECIMAL(7, 2))",
    "CAST(n AS DECIMAL(15, 3))",
    "CAST(n AS DECIMAL(30, 5))",
    "date_add(DATE '1969-01-01', int(n % 900))",
    "timestamp_micros(n)",
    "md5(string(n))",
    "repeat('é', int(abs(n) % 40))",
    "binary(string(n))",
    "binary(string(n % 3))",
    "named_struct('a', n, 'b', IF(n % 3 = 0, NULL, string(n % 5)))",
    "array_repeat(IF(n % 4 = 0, NULL, string(n)), int(abs(n) % 3))",
    "map(string(n % 7), array(n))"
  )

  private def randomRows(random: Random): String = {
    val columns = random.shuffle(Values).zipWithIndex.map { case (value, index) =>
      val nullsInTen = Seq(0, 0, 1, 9, 10)(random.nextInt(5))
      s"IF(pmod(hash(id, $index), 10) < $nullsInTen, NULL, $value) AS c$index"
    }
    val numbers = s"SELECT id, bigint(hash(id, ${random.nextInt()})) AS n FROM range(0, 9000, 1, 1)"
    s"SELECT id, ${columns.mkString(", ")} FROM ($numbers)"
  }

  private val sources: Seq[(String, String => String)] = Seq(
    "Parquet files" -> (rows => folder("parquet", rows)),
    "ORC files" -> (rows => folder("orc", rows)),
    "a table with deletes" -> { rows =>
      sql(
        s"CREATE TABLE source TBLPROPERTIES ('write.delete.mode' = 'merge-on-read') AS $rows",
        "DELETE FROM source WHERE id % 13 = 0"
      )
      "source"
    }
  )

  private def folder(format: String, rows: String): String = {
    run(_.sql(rows).write.format(format).save(s"$tmp/source"))
    s"$format.`$tmp/source`"
  }

  for (((name, source), seed) <- sources.zipWithIndex) test(s"from $name") {
    val from = source(randomRows(new Random(seed)))
    val settings = "TBLPROPERTIES ('write.target-file-size-bytes' = '150000', " +
      "'write.parquet.page-row-limit' = '700')"
    for (table <- Seq("batches", "rows")) {
      sql(s"CREATE TABLE $table $settings AS SELECT * FROM $from WHERE false")
    }
    assert(explain(s"INSERT INTO batches SELECT * FROM $from").contains("CarryBatches"))
    sql(s"INSERT INTO batches SELECT * FROM $from")
    plainSession().sql(s"INSERT INTO rows SELECT * FROM $from")

    def files(table: String) =
      rows(s"SELECT record_count, file_size_in_bytes, readable_metrics FROM $db.$table.files")
    assert(files("batches").size > 1)
    assert(files("batches").sorted == files("rows").sorted)
    assert(apache.rows("SELECT * FROM batches").sorted == rows(s"SELECT * FROM $from").sorted)
  }

  test("columns may be picked, repeated and renamed, and anything more goes through rows") {
    sql(
      "CREATE TABLE source AS SELECT id, string(-id) AS text, 1 AS spare FROM range(2)",
      "CREATE TABLE t (a STRING, b BIGINT, c STRING)"
    )
    val picking = "INSERT INTO t SELECT text, id, text FROM source"
    val computing = "INSERT INTO t SELECT text, id + 5, text FROM source"
    assert(explain(picking).contains("CarryBatches"))
    assert(!explain(computing).contains("CarryBatches"))
    sql(picking, computing)
    check("SELECT * FROM t", "0 | 0 | 0", "-1 | 1 | -1", "0 | 5 | 0", "-1 | 6 | -1")
  }
}
