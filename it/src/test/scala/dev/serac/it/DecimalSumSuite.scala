package dev.serac.it

import scala.util.Random

import dev.serac.it.harness.SeracSuite

/** Sums in longs give the rows and types that Spark gives without the extension. */
class DecimalSumSuite extends SeracSuite {
  private def same(query: String, inParts: Boolean): Unit = {
    val plain = plainSession()
    assert(explain(query).contains("shiftright") == inParts, query)
    assert(run(_.sql(query).schema) == plain.run(_.sql(query).schema))
    assert(rows(query).sorted == plain.rows(query).sorted, query)
  }

  test("at every precision and scale, with extremes, signs and nulls") {
    val random = new Random(1)
    val columns = (9 to 18).map { precision =>
      val scale = Seq(0, 2, precision, random.nextInt(precision))(precision % 4)
      val most = "9" * precision
      val digits = s"CASE id % 5 WHEN 0 THEN ${most}L WHEN 1 THEN -${most}L WHEN 2 THEN NULL " +
        s"ELSE IF(id % 7 = 0, NULL, xxhash64(id, ${random.nextInt()}) % ${most}L) END"
      s"CAST(concat($digits, 'E-$scale') AS DECIMAL($precision, $scale)) AS d$precision"
    }
    sql(s"CREATE TABLE t AS SELECT id, ${columns.mkString(", ")} FROM range(0, 3000, 1, 3)")
    val sums = (9 to 18).map(precision => s"sum(d$precision)").mkString(", ")

    same(s"SELECT id % 5, $sums FROM t GROUP BY 1", inParts = true)
    same(s"SELECT $sums FROM t WHERE id % 5 = 9", inParts = true)
    same(
      "SELECT sum(d10 + 1) / count(*) FROM t GROUP BY id % 5 HAVING sum(d12) > 0",
      inParts = true
    )
    same("SELECT sum(d12), count(DISTINCT id % 3), count(DISTINCT id % 4) FROM t", inParts = true)
  }

  test("other kinds of sum are left to Spark") {
    sql("CREATE TABLE t AS SELECT id, CAST(id % 3 AS DECIMAL(12, 2)) AS d FROM range(9)")
    same(
      "SELECT sum(DISTINCT d), try_sum(d), sum(d) FILTER (WHERE id > 4), sum(d * d) FROM t",
      inParts = false
    )
  }
}
