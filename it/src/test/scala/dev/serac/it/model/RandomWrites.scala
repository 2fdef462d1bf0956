package dev.serac.it.model

import dev.serac.it.model.Model.Choice
import scala.util.Random

/** Random statements that add, change and remove rows. */
final class RandomWrites(random: Random) {
  private type Row = (Int, Map[Int, Int])
  private var nextId = 0

  def next(table: String, model: Model): Step =
    random.nextInt(if (model.rows.size < 8) 2 else 9) match {
      case 0 | 1 => insert(table, model)
      case 2 | 3 => delete(table, model)
      case 4 | 5 => update(table, model)
      case _ => merge(table, model)
    }

  def insert(table: String, model: Model): Step = {
    val rows = newIds().map(randomRow(model, _))
    Step(s"INSERT INTO $table ${values(model, rows)}", model.copy(rows = model.rows ++ rows))
  }

  private def delete(table: String, model: Model): Step = {
    val (condition, matches) = randomCondition(model)
    Step(s"DELETE FROM $table WHERE $condition", model.copy(rows = model.rows.filterNot(matches)))
  }

  private def update(table: String, model: Model): Step = {
    val (condition, matches) = randomCondition(model)
    val (column, value) = (random.pick(model.columns), randomValue())
    val changed = model.rows.filter(matches).map { case (id, row) =>
      id -> row.updatedWith(column.key)(_ => value)
    }
    Step(
      s"UPDATE $table SET ${column.name} = ${column.literal(value)} WHERE $condition",
      model.copy(rows = model.rows ++ changed)
    )
  }

  private def merge(table: String, model: Model): Step = {
    val known = random.shuffle(model.rows.keys.toSeq.sorted).take(5)
    val source = (known ++ newIds()).map(randomRow(model, _))
    val names = ("id" +: model.columns.map(_.name)).mkString(", ")
    Step(
      s"""MERGE INTO $table t USING (${values(model, source)} AS v($names)) s ON t.id = s.id
        WHEN MATCHED AND s.id % 4 = 0 THEN DELETE WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *""",
      model.copy(rows = (model.rows ++ source) -- known.filter(_ % 4 == 0))
    )
  }

  private def randomCondition(model: Model): (String, Row => Boolean) = {
    val (column, number) = (random.pick(model.columns), random.nextInt(4))
    val literal = column.literal(Some(number))
    random.nextInt(4) match {
      case 0 => (s"id % 4 = $number", _._1 % 4 == number)
      case 1 => (s"${column.name} = $literal", _._2.get(column.key).contains(number))
      case 2 => (s"NOT (${column.name} >= $literal)", _._2.get(column.key).exists(_ < number))
      case _ =>
        (
          s"${column.name} IS NULL AND id > ${nextId / 2}",
          row => !row._2.contains(column.key) && row._1 > nextId / 2
        )
    }
  }

  private def newIds(): Seq[Int] = Seq.fill(2 + random.nextInt(8)) { nextId += 1; nextId }

  private def randomValue(): Option[Int] = Some(random.nextInt(5)).filter(_ < 4)

  private def randomRow(model: Model, id: Int): Row =
    id -> model.columns.flatMap(column => randomValue().map(column.key -> _)).toMap

  private def values(model: Model, rows: Seq[Row]): String = rows
    .map { case (id, row) =>
      model.columns
        .map(column => column.literal(row.get(column.key)))
        .mkString(s"($id, ", ", ", ")")
    }
    .mkString("VALUES ", ", ", "")
}
