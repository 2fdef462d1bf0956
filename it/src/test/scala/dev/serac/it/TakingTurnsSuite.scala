package dev.serac.it

import dev.serac.it.harness.SeracSuite
import dev.serac.it.model.{Model, RandomChanges, RandomWrites}
import dev.serac.it.model.Model.Choice
import scala.util.Random

/** Serac and Apache Iceberg take turns on one table, and after each step both must read the model. */
class TakingTurnsSuite extends SeracSuite {
  for (seed <- Model.seeds(quick = 2)) test(s"random writes and changes, with seed $seed") {
    val random = new Random(seed * 7919)
    val (writes, changes) = (new RandomWrites(random), new RandomChanges(random))
    sql(
      s"CREATE TABLE t ${Model.Columns} USING iceberg TBLPROPERTIES (${RandomChanges.modes(random)})"
    )
    var model = Model.Empty
    for (number <- 1 to 30) {
      val step = if (random.nextInt(5) < 2) changes.next("t", model) else writes.next("t", model)
      val writer = random.pick(Seq(serac, apache))
      withClue(s"Step $number, by $writer: ${step.statement}\n") {
        writer.sql(step.statement)
        model = step.after
        for (reader <- Seq(serac, apache)) reader.check("SELECT * FROM t", model.lines: _*)
      }
    }
    agree("t")
  }
}
