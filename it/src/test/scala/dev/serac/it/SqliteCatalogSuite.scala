package dev.serac.it

import dev.serac.it.harness.Backend
import dev.serac.storage.Locations

class SqliteCatalogSuite extends CatalogContract {
  override def backend: Backend = Backend.local

  test("a new table's folder is its own, and stays below its namespace") {
    val folder = s"${backend.options("warehouse")}/$ns"
    val locations =
      Seq("t", "t", "..", "../../x").map(name => catalog.newTableLocation(named(name)))

    assert(locations.distinct == locations)
    assert(locations.map(Locations.parent).toSet == Set(folder))
  }
}
