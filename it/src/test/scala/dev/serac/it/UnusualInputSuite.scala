package dev.serac.it

import java.nio.file.Paths

import scala.util.Random

import org.apache.spark.sql.catalyst.parser.ParseException
import org.apache.spark.sql.functions.col

import dev.serac.error.SeracException
import dev.serac.it.harness.{Backend, SeracSuite}

/** Statements that are very long, tables that are very wide, and text that looks like syntax. */
class UnusualInputSuite extends SeracSuite {
  override def backend: Backend = Backend.local

  test("an IN list of 100,000 values") {
    sql("CREATE TABLE t PARTITIONED BY (bucket(2, id)) AS SELECT id FROM range(-3, 5)")
    val evenNumbers = col("id").isin(0L until 200000L by 2: _*)

    assert(rows(spark.table("t").where(evenNumbers)).sorted == Seq("0", "2", "4"))
  }

  test("a filter past 100 levels is left to Spark, and refused where it must be exact") {
    sql("CREATE TABLE t PARTITIONED BY (id) AS SELECT id FROM range(4)")
    def nested(levels: Int) = (1 to levels).foldLeft(col("id") === 2) { (inner, level) =>
      if (level % 2 == 0) inner && col("id") > -level else inner || col("id") === 1000 + level
    }
    def overwrite(levels: Int) = spark.range(2, 3).writeTo("t").overwrite(nested(levels))

    assert(rows(spark.table("t").where(nested(300))) == Seq("2"))
    overwrite(100)
    failsWith("depth of 100")(overwrite(102))
    check("SELECT * FROM t", "0", "1", "2", "3")
  }

  test("a table of 5,000 columns") {
    val columns = (1 to 5000).map(number => s"c$number INT").mkString(", ")
    sql(
      s"CREATE TABLE t ($columns)",
      "INSERT INTO t (c1, c5000) VALUES (1, 10), (2, 20), (3, 30)",
      "DELETE FROM t WHERE c5000 = 30"
    )

    for (engine <- Seq(serac, apache))
      engine.check("SELECT c1, c2500, c5000 FROM t", "1 | NULL | 10", "2 | NULL | 20")
  }

  private val OddTexts =
    Seq("it's \"so\"", "100%", "%2F", "a_b", "axb", "a/b\\c", "..", "../../up", "/root", "表 ё?#*")

  private def literal(text: String) = s"'${text.replace("\\", "\\\\").replace("'", "\\'")}'"

  private def isWithin(file: String, folder: String) =
    Paths.get(file.stripPrefix("file:")).normalize.startsWith(folder.stripPrefix("file:"))

  test("odd partition values and column names stay inside the table's folder") {
    sql(
      "CREATE TABLE t (`../it's 名` STRING, n INT) PARTITIONED BY (`../it's 名`)",
      OddTexts.map(text => s"(${literal(text)}, 0)").mkString("INSERT INTO t VALUES ", ", ", ""),
      "UPDATE t SET n = 1 WHERE `../it's 名` = '..'"
    )

    val folder = location("t")
    assert(rows(s"SELECT file_path FROM $db.t.all_data_files").forall(isWithin(_, folder)))
    for (engine <- Seq(serac, apache))
      engine.check("SELECT * FROM t", OddTexts.map(t => s"$t | ${if (t == "..") 1 else 0}"): _*)
  }

  test("odd table names are each a table of their own, inside the namespace's folder") {
    val folder = s"${backend.options("warehouse")}/$ns"
    for (name <- OddTexts) sql(s"CREATE TABLE `$name` (id INT)")
    sql("DROP TABLE `a_b` PURGE", "ALTER TABLE `100%` RENAME TO `%`", "INSERT INTO `..` VALUES (1)")

    val names = OddTexts.diff(Seq("a_b", "100%")) :+ "%"
    assert(spark.sql("SHOW TABLES").collect().map(_.getString(1)).toSeq.sorted == names.sorted)
    val folders = names.map(name => location(s"$db.`$name`"))
    assert(folders.distinct == folders)
    assert(
      folders.forall(own =>
        Paths.get(own.stripPrefix("file:")).normalize.getParent.toString == folder
      ),
      folders
    )
    check("SELECT * FROM `..`", "1")
  }

  test("a mutated statement is parsed, or refused with a message") {
    val statements = Seq(
      "ALTER TABLE t ADD PARTITION FIELD bucket ( 16 , a . b ) AS shard",
      "ALTER TABLE t REPLACE PARTITION FIELD days ( ts ) WITH truncate ( s , 4 )",
      "ALTER TABLE t WRITE DISTRIBUTED BY PARTITION LOCALLY ORDERED BY a DESC NULLS LAST , b",
      "ALTER TABLE t SET IDENTIFIER FIELDS a , `b c`",
      "ALTER TABLE t CREATE OR REPLACE BRANCH b AS OF VERSION 7 RETAIN 3 DAYS" +
        " WITH SNAPSHOT RETENTION 2 SNAPSHOTS 5 HOURS",
      "ALTER TABLE IDENTIFIER ( 't' ) DROP TAG IF EXISTS v1",
      "CREATE TABLE IF NOT EXISTS u LIKE t USING iceberg TBLPROPERTIES ( 'a' = 'b' )",
      "START TRANSACTION ;"
    ).map(_.split(" ").toSeq)
    val odd =
      "' ` \" /* -- ? :p - 0 1.5 9223372036854775807 99999999999999999999 '\\u12' `` '' é \u0000"
    val words = statements.flatten ++ odd.split(" ") ++ odd.split(" ")
    val parser = spark.sessionState.sqlParser
    val random = new Random(1)

    val refused = (1 to 1000).count { _ =>
      val whole = statements(random.nextInt(statements.size))
      val inserted = Seq.fill(random.nextInt(3))(words(random.nextInt(words.size)))
      val text = whole.patch(random.nextInt(whole.size), inserted, random.nextInt(3)).mkString(" ")
      try { parser.parsePlan(text); false }
      catch {
        case _: SeracException | _: ParseException => true
        case other: Throwable => fail(s"Unclear failure for: $text", other)
      }
    }

    assert(refused > 500 && refused < 1000)
  }
}
