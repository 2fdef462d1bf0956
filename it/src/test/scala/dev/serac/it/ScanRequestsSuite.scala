package dev.serac.it

import dev.serac.it.harness.{Backend, SeracSuite}

class ScanRequestsSuite extends SeracSuite {
  override def backend: Backend = Backend.stand

  test("a warm point SELECT on S3 is one request, also with deletes") {
    sql(
      """CREATE TABLE t USING iceberg TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')
         AS SELECT id, sha2(string(id), 256) AS a, md5(string(id)) AS b FROM range(0, 80000, 1, 1)""",
      "DELETE FROM t WHERE id = 3"
    )
    check("SELECT id, length(a), length(b) FROM t WHERE id = 5", "5 | 64 | 32")

    val requests = Backend.stand.proxy.requests {
      check("SELECT id, length(a), length(b) FROM t WHERE id = 50000", "50000 | 64 | 32")
    }

    assert(requests.map(_.method) == Seq("GET"))
  }
}
