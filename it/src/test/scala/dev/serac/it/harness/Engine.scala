package dev.serac.it.harness

import scala.jdk.CollectionConverters._

import com.google.common.base.Throwables
import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.functions.{col, hex}
import org.apache.spark.sql.types.BinaryType
import org.scalactic.source.Position
import org.scalatest.Assertions.{assertResult, fail, intercept}

/** Statements and checks on one Spark session. A row is its cells as text, joined by " | ". */
trait Statements {

  /** Runs code against the session, under the class loader of its engine. */
  def run[T](body: SparkSession => T): T

  def sql(statements: String*): Unit = run(spark => statements.foreach(spark.sql(_).collect()))

  def rows(query: String): Seq[String] = run(spark => rows(spark.sql(query)))

  def rows(result: DataFrame): Seq[String] = run { _ =>
    val numbered = result.toDF(result.columns.indices.map(index => s"c$index"): _*)
    val cells = numbered.schema.map { field =>
      if (field.dataType == BinaryType) hex(col(field.name)) else col(field.name).cast("string")
    }
    numbered.select(cells: _*).collect().toSeq.map(_.toSeq.map(show).mkString(" | "))
  }

  /** The query's only row. */
  def value(query: String)(implicit at: Position): String = rows(query) match {
    case Seq(only) => only
    case others => fail(s"Expected one row of $query, but got $others")
  }

  def long(query: String)(implicit at: Position): Long = value(query).toLong

  def explain(query: String): String =
    run(_.sql(s"EXPLAIN $query").collect().map(_.getString(0)).mkString("\n"))

  /** Expects these rows, in any order. */
  def check(query: String, expected: String*)(implicit at: Position): Unit =
    assertResult(expected.sorted.toList, query)(rows(query).sorted.toList)

  def checkOrdered(query: String, expected: String*)(implicit at: Position): Unit =
    assertResult(expected.toList, query)(rows(query).toList)

  def fails(statement: String, regex: String)(implicit at: Position): Throwable =
    failsWith(regex)(sql(statement))

  /** Expects a failure in whose chain of causes some message matches, in any letter case. */
  def failsWith(regex: String)(body: => Any)(implicit at: Position): Throwable = {
    val failure = intercept[Exception](body)
    val messages = Throwables.getCausalChain(failure).asScala.mkString("\n")
    if (s"(?is)$regex".r.findFirstIn(messages).isEmpty) {
      fail(s"Expected an error that matches '$regex', but got:\n$messages", failure)
    }
    failure
  }

  def withConf[T](settings: (String, String)*)(body: => T): T = {
    val conf = run(_.conf)
    val before = conf.getAll
    for ((key, value) <- settings) conf.set(key, value)
    try body
    finally for ((key, _) <- settings) before.get(key).fold(conf.unset(key))(conf.set(key, _))
  }

  private def show(cell: Any): String = cell match {
    case null => "NULL"
    case "" => "(empty)"
    case text => text.toString.replace("\n", "\\n")
  }
}

/** A session of Serac or of Apache Iceberg. */
final class Engine(name: String, val spark: SparkSession, loader: ClassLoader) extends Statements {
  override def run[T](body: SparkSession => T): T =
    Harness.withLoader(loader)(spark.withActive(body(spark)))

  override def toString: String = name
}
