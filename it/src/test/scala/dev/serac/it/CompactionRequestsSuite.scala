package dev.serac.it

import dev.serac.it.harness.{Backend, SeracSuite}

class CompactionRequestsSuite extends SeracSuite {
  override def backend: Backend = Backend.stand

  test("compaction on S3 fetches each small file once, and keeps their order") {
    sql(
      "CREATE TABLE t AS SELECT id, md5(string(id)) AS token FROM range(0, 4000, 1, 40)",
      "INSERT INTO t WITH ('write-format' = 'avro') VALUES (4000, 'a')",
      "INSERT INTO t VALUES (4001, 'b')"
    )

    val requests = Backend.stand.proxy.requests(sql("CALL system.rewrite_data_files('t')"))

    // The first is fetched twice, since its footer decides the layout of the new file.
    assert(requests.count(each => each.method == "GET" && each.path.endsWith(".parquet")) == 42)
    check("SELECT count(*), count(DISTINCT _file), bool_and(id = _pos) FROM t", "4002 | 1 | true")
  }
}
