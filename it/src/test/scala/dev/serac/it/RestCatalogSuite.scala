package dev.serac.it

import dev.serac.it.harness.Backend

class RestCatalogSuite extends CatalogContract {
  override def backend: Backend = Backend.rest
}
