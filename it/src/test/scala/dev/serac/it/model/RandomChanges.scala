package dev.serac.it.model

import dev.serac.it.model.Model.Choice
import scala.collection.mutable
import scala.util.Random

/** Random changes to a table's columns, partitioning, write modes and format version. */
final class RandomChanges(random: Random) {
  private var nextKey = Model.Empty.columns.size
  private val partitionFields = mutable.Buffer.empty[String]

  /** Apache Iceberg cannot read a table after the source of an earlier partition field is dropped. */
  private val partitionSources = mutable.Set.empty[Int]

  def next(table: String, model: Model): Step = {
    val column = random.pick(model.columns)
    val free = !partitionSources(column.key)
    def alter(clause: String, columns: Vector[Column] = model.columns) =
      Step(s"ALTER TABLE $table $clause", model.copy(columns = columns))
    def changed(to: Column) = model.columns.map(each => if (each == column) to else each)
    nextKey += 1
    random.nextInt(9) match {
      case 0 if free && model.columns.size > 1 =>
        alter(s"DROP COLUMN ${column.name}", model.columns.diff(Seq(column)))
      case 1 if free =>
        alter(
          s"RENAME COLUMN ${column.name} TO c$nextKey",
          changed(column.copy(name = s"c$nextKey"))
        )
      case 2 if column.sqlType == "INT" =>
        alter(s"ALTER COLUMN ${column.name} TYPE BIGINT", changed(column.copy(sqlType = "BIGINT")))
      case 3 =>
        alter(s"ALTER COLUMN ${column.name} AFTER id", column +: model.columns.diff(Seq(column)))
      case 4 | 5 if partitionFields.size > 1 || (partitionFields.nonEmpty && !free) =>
        alter(s"DROP PARTITION FIELD ${partitionFields.remove(0)}")
      case 4 | 5 if free =>
        partitionSources += column.key
        partitionFields += random.pick(
          Seq(column.name, s"bucket(2, ${column.name})", s"truncate(2, ${column.name})")
        )
        alter(s"ADD PARTITION FIELD ${partitionFields.last}")
      case 6 | 7 => alter(s"SET TBLPROPERTIES (${RandomChanges.modes(random)})")
      case 8 => alter("SET TBLPROPERTIES ('format-version' = '3')")
      case _ =>
        // The first names come back once they are free, and must not bring old values with them.
        val name =
          Seq("c0", "c1", s"c$nextKey").find(name => !model.columns.exists(_.name == name)).get
        val added = Column(nextKey, name, random.pick(Seq("INT", "STRING")))
        alter(s"ADD COLUMN ${added.name} ${added.sqlType}", model.columns :+ added)
    }
  }
}

object RandomChanges {
  def modes(random: Random): String = Seq("delete", "update", "merge")
    .map(verb => s"'write.$verb.mode' = '${random.pick(Seq("copy-on-write", "merge-on-read"))}'")
    .mkString(", ")
}
