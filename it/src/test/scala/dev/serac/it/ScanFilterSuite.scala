package dev.serac.it

import scala.util.Random

import dev.serac.it.harness.SeracSuite

/** Filters on a table give the rows that Spark finds when it evaluates them on the same data. */
class ScanFilterSuite extends SeracSuite {
  private val Rows = """
    SELECT id, int(id % 3) AS lot, IF(id % 11 = 0, NULL, int(hash(id) % 50)) AS n,
      CASE WHEN id % 500 = 7 THEN double('NaN') WHEN id % 500 = 8 THEN double('-0.0') ELSE id / 8 - 5 END AS x,
      IF(id % 13 = 0, NULL, concat('ё', lpad(id % 700, 3, '0'))) AS s,
      CAST(id / 100 AS DECIMAL(20, 2)) AS amount, timestamp_seconds(id * 100 - 86400) AS at,
      IF(id % 5 = 0, NULL, named_struct('size', int(id DIV 100), 'tags', array(id, NULL))) AS box
    FROM range(0, 2000, 1, 1)"""

  private val Literals: Map[String, Random => String] = Map(
    "id" -> (_.nextInt(2100).toString),
    "lot" -> (_.nextInt(4).toString),
    "n" -> (random => (random.nextInt(110) - 55).toString),
    "x" -> (random => Seq("0D", "double('NaN')", s"${random.nextInt(250)}D")(random.nextInt(3))),
    "s" -> (random => f"'ё${random.nextInt(750)}%03d'"),
    "amount" -> (random => s"${random.nextInt(21)}.25"),
    "at" -> (random => s"timestamp_seconds(${random.nextInt(2000) * 100 - 86400})"),
    "to_date(at)" -> (random => s"date_add(DATE '1969-12-30', ${random.nextInt(5)})"),
    "box.size" -> (_.nextInt(22).toString)
  )

  private def filter(random: Random, depth: Int): String = {
    val column = Literals.keys.toSeq.sorted.apply(random.nextInt(Literals.size))
    def literal = Literals(column)(random)
    random.nextInt(if (depth == 0) 5 else 8) match {
      case 0 => s"$column IS NULL"
      case 1 => s"$column IN ($literal, $literal, ${if (random.nextBoolean()) "NULL" else literal})"
      case 2 => s"$column = $literal"
      case 3 | 4 => s"$column ${Seq("<", "<=", ">", ">=", "<>", "<=>")(random.nextInt(6))} $literal"
      case 5 => s"NOT (${filter(random, depth - 1)})"
      case 6 => s"(${filter(random, depth - 1)} AND ${filter(random, depth - 1)})"
      case _ => s"(${filter(random, depth - 1)} OR ${filter(random, depth - 1)})"
    }
  }

  for ((writer, seed) <- Seq("Serac" -> 1, "Apache Iceberg" -> 2)) {
    test(s"random filters on small pages that $writer wrote") {
      (if (writer == "Serac") serac else apache).sql(s"""
        CREATE TABLE t USING iceberg PARTITIONED BY (lot, days(at)) TBLPROPERTIES (
          'write.parquet.page-row-limit' = '40', 'write.parquet.bloom-filter-enabled.column.s' = 'true')
        AS $Rows""")
      spark.sql(Rows).localCheckpoint().createTempView("model")
      val random = new Random(seed)

      // Without generated code, each filter costs a few milliseconds.
      withConf("spark.sql.codegen.wholeStage" -> "false") {
        for (condition <- Seq.fill(20)(filter(random, 2))) {
          def matching(from: String) =
            spark
              .sql(s"SELECT * FROM $from WHERE $condition")
              .collect()
              .map(_.toString)
              .sorted
              .toSeq
          assert(matching("t") == matching("model"), condition)
        }
      }
    }
  }
}
