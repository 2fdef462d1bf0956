package dev.serac.it

import java.time.{Instant, LocalDateTime, ZoneId, ZoneOffset}

import scala.util.Random

import org.apache.spark.sql.Row
import org.apache.spark.sql.catalyst.InternalRow
import org.apache.spark.sql.catalyst.expressions.BindReferences
import org.apache.spark.sql.catalyst.plans.logical.Filter
import org.apache.spark.sql.catalyst.util.V2ExpressionBuilder
import org.apache.spark.sql.types.StructType

import dev.serac.expression.{Expression, Matcher}
import dev.serac.it.harness.SeracSuite
import dev.serac.spark.convert.{SparkFilters, SparkTypes, SparkValues}

/** Translated filters and pruned scans against Spark's own evaluation of the rows. */
class FilterMeaningSuite extends SeracSuite {
  private val Columns =
    "id INT, n INT, x DOUBLE, s STRING, d DATE, ts TIMESTAMP, wall TIMESTAMP_NTZ"

  /** Each zone with moments at which it moves its clocks: over midnight, by half an hour, by a day. */
  private val Changes = Seq(
    "UTC" -> Seq("1970-01-01T00:00:00Z"),
    "America/Los_Angeles" -> Seq("2023-03-12T10:00:00Z", "2023-11-05T09:00:00Z"),
    "America/Goose_Bay" -> Seq("2009-11-01T03:01:00Z"),
    "America/Havana" -> Seq("2020-11-01T05:00:00Z", "2012-04-01T05:00:00Z"),
    "Australia/Lord_Howe" -> Seq("2023-04-01T15:00:00Z", "2023-09-30T15:30:00Z"),
    "Pacific/Apia" -> Seq("2011-12-30T10:00:00Z")
  )

  private class Source(seed: Int, zone: String, changes: Seq[String]) {
    private val random = new Random(seed)
    private def pick[T](choices: T*): T = choices(random.nextInt(choices.size))

    private def instant: Instant = Instant
      .parse(pick(changes: _*))
      .plusSeconds(pick(60L, 1800L, 3600L, 86400L, 30 * 86400L) * (random.nextInt(7) - 3))
      .plusNanos(pick(0, 0, -1000))
    private def local: LocalDateTime =
      LocalDateTime.ofInstant(instant, pick(ZoneId.of(zone), ZoneOffset.UTC))
    private def int = pick(Int.MinValue, -11, -10, -1, 0, 5, 9, 10, Int.MaxValue)
    private def double = pick(Double.NaN, -0.0, 0.0, 1.5, Double.PositiveInfinity, -2.0)
    private def text =
      pick("", "a", "ab", "abc", "b", "ｚ", "🧊", "a very long string, cut in bounds")

    val rows: Seq[Row] = (0 until 150).map { id =>
      val cells = Seq[Any](int, double, text, local.toLocalDate, instant, local)
      Row.fromSeq(id +: cells.map(cell => if (random.nextInt(10) == 0) null else cell))
    }

    def filter(depth: Int): String =
      if (depth == 0 || random.nextBoolean()) pick("", "", "NOT ") + s"($predicate)"
      else pick("", "NOT ") + s"(${filter(depth - 1)} ${pick("AND", "OR")} ${filter(depth - 1)})"

    private def predicate: String = {
      def date = s"DATE '${local.toLocalDate}'"
      def timestamp = s"TIMESTAMP '$instant'"
      def wall = s"TIMESTAMP_NTZ '$local'"
      val unit = pick("minute", "hour", "day", "day", "week", "MM", "quarter", "year")
      val (operand, literal) = pick[(String, () => String)](
        (pick("n", "bigint(n)", "system.truncate(10, n)", "n % 3"), () => int.toString),
        ("system.bucket(3, s)", () => random.nextInt(3).toString),
        ("x", () => s"double('$double')"),
        (pick("s", "system.truncate(2, s)"), () => s"'$text'"),
        (
          pick(
            "d",
            "to_date(ts)",
            "date(wall)",
            "system.days(ts)",
            "trunc(d, 'month')",
            "trunc(ts, 'week')"
          ),
          () => date
        ),
        (pick("ts", "timestamp(d)", "timestamp(wall)"), () => timestamp),
        (pick("wall", "cast(ts AS TIMESTAMP_NTZ)", "cast(d AS TIMESTAMP_NTZ)"), () => wall),
        (
          s"date_trunc('$unit', ${pick("ts", "ts", "d", "wall")})",
          () => pick(timestamp, s"date_trunc('$unit', $timestamp)")
        ),
        (s"year(${pick("d", "ts", "wall")})", () => local.getYear.toString)
      )
      pick(
        s"$operand ${pick("=", "<>", "<", "<=", ">", ">=", "<=>")} ${literal()}",
        s"$operand ${pick("=", "<", ">=")} ${literal()}",
        s"${literal()} ${pick("<", ">=", "<=>")} $operand",
        s"$operand IN (${Seq.fill(pick(2, 12))(literal()).mkString(", ")}${pick("", "", ", NULL")})",
        pick(s"$operand IS NULL", "isnan(x)", s"startswith(s, '$text')")
      )
    }

    def createView(): Unit = {
      sql(s"SET TIME ZONE '$zone'", "SET spark.sql.datetime.java8API.enabled = true")
      spark
        .createDataFrame(spark.sparkContext.parallelize(rows, 1), StructType.fromDDL(Columns))
        .createOrReplaceTempView("plain")
    }
  }

  private val schema = SparkTypes.toSchema(StructType.fromDDL(Columns))

  private def matches(filter: Expression, rows: Seq[InternalRow]): Seq[Boolean] = {
    val matcher = new Matcher(filter)
    rows.map { row =>
      matcher.matches { id =>
        val column = schema.columns.get(id - 1).`type`
        SparkValues.fromSpark(column, row.get(id - 1, SparkTypes.toSpark(column)))
      }
    }
  }

  for (((zone, changes), seed) <- Changes.zipWithIndex) {
    test(s"translated filters mean what Spark means in $zone") {
      val source = new Source(seed, zone, changes)
      source.createView()
      val rows = spark.table("plain").queryExecution.toRdd.map(_.copy()).collect().toSeq
      var exact = 0
      for (_ <- 1 to Integer.getInteger("serac.test.filters", 100)) {
        val text = source.filter(1)
        val plan = spark.sql(s"SELECT * FROM plain WHERE $text").queryExecution.optimizedPlan
        for (Filter(condition, child) <- plan.collectFirst { case filter: Filter => filter })
          withClue(text + ": ") {
            val bound = BindReferences.bindReference(condition, child.output)
            val truth = rows.map(bound.eval(_) == true)
            val pushed = new V2ExpressionBuilder(condition, true).buildPredicate()
            for (
              weak <- SparkFilters
                .weaken(schema, condition) +: pushed.map(SparkFilters.weaken(schema, _)).toSeq
            )
              assert(
                truth.zip(matches(weak, rows)).forall { case (is, might) => !is || might },
                weak
              )
            val exactly = SparkFilters
              .convert(schema, condition) +: pushed.map(SparkFilters.convert(schema, _)).toSeq
            for (filter <- exactly if filter.isPresent)
              assert(matches(filter.get, rows) == truth, filter.get)
            if (exactly.head.isPresent) exact += 1
          }
      }
      assert(exact > 30)
    }
  }

  test("pruning through every transform loses no row") {
    val source = new Source(9, Changes(1)._1, Changes(1)._2 :+ "1970-01-01T00:00:00Z")
    source.createView()
    sql(s"CREATE TABLE t ($Columns) USING iceberg PARTITIONED BY (x)")
    val layouts = Seq(
      "x",
      "truncate(10, n)",
      "bucket(3, s)",
      "truncate(2, s)",
      "months(d)",
      "days(ts)",
      "years(wall)"
    )
    for (((old, next), part) <- layouts.zip(layouts.tail :+ "x").zipWithIndex) {
      sql(s"INSERT INTO t SELECT * FROM plain WHERE id % ${layouts.size} = $part")
      sql(s"ALTER TABLE t REPLACE PARTITION FIELD $old WITH $next")
    }
    for (_ <- 1 to 15) {
      val filter = source.filter(1)
      def ids(table: String) =
        spark.sql(s"SELECT id FROM $table WHERE $filter").collect().map(_.getInt(0)).sorted.toSeq
      assert(ids("t") == ids("plain"), filter)
    }
  }

  test("the usual ways to name a day read only its file") {
    sql(
      "SET TIME ZONE 'America/Los_Angeles'",
      "CREATE TABLE t (ts TIMESTAMP) USING iceberg PARTITIONED BY (days(ts))",
      "INSERT INTO t VALUES (TIMESTAMP '2023-12-30 10:00:00'), (TIMESTAMP '2023-12-31 10:00:00'), (TIMESTAMP '2024-01-01 10:00:00')"
    )
    val filters = Seq(
      "to_date(ts) = '2023-12-31'",
      "date_trunc('day', ts) IN ('2023-12-31', '2020-01-01')",
      "year(ts) = 2024",
      "trunc(ts, 'month') > '2023-12-01'",
      "system.days(ts) = DATE '2023-12-30'",
      "system.years(ts) <> 53"
    )
    for (filter <- filters)
      assert(explain(s"SELECT * FROM t WHERE $filter").contains("DataFiles: 1 of 3"), filter)
  }

  test("an IN list of 100,000 values works") {
    sql(
      "CREATE TABLE t (id BIGINT) USING iceberg PARTITIONED BY (bucket(4, id))",
      "INSERT INTO t SELECT * FROM range(100)"
    )

    assert(
      spark
        .table("t")
        .where(org.apache.spark.sql.functions.col("id").isInCollection(90L until 100090L))
        .count() == 10
    )
  }
}
