package dev.serac.it

import dev.serac.it.harness.Backend

class HdfsCatalogSuite extends FolderContract {
  override def backend: Backend = Backend.hdfs
}
