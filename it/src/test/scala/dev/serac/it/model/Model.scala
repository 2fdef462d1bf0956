package dev.serac.it.model

import scala.util.Random

/** A column of the model, which keeps its `key` when it is renamed. Values are whole numbers. */
final case class Column(key: Int, name: String, sqlType: String) {
  def literal(value: Option[Int]): String = s"CAST(${value.getOrElse("NULL")} AS $sqlType)"
}

/** What a table must hold: beside the unique `id`, each row's non-null values by column key. */
final case class Model(columns: Vector[Column], rows: Map[Int, Map[Int, Int]]) {

  /** The rows as `SELECT *` prints them. */
  def lines: Seq[String] = rows.toSeq.map { case (id, values) =>
    (id.toString +: columns.map(column => values.get(column.key).fold("NULL")(_.toString)))
      .mkString(" | ")
  }
}

/** A statement, and the model once it has run. */
final case class Step(statement: String, after: Model)

object Model {
  val Empty: Model = Model(Vector(Column(0, "c0", "INT"), Column(1, "c1", "STRING")), Map.empty)
  val Columns = "(id INT NOT NULL, c0 INT, c1 STRING)"

  /** The seeds to run: `quick` ones, or as many as the system property `serac.it.seeds` says. */
  def seeds(quick: Int): Range = 1 to Integer.getInteger("serac.it.seeds", quick)

  implicit final class Choice(private val random: Random) extends AnyVal {
    def pick[T](choices: Seq[T]): T = choices(random.nextInt(choices.size))
  }
}
