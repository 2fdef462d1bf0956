package dev.serac.it

import scala.jdk.CollectionConverters._

import dev.serac.error.ErrorCode._
import dev.serac.format.Update
import dev.serac.catalog.TableCommit
import dev.serac.storage.Locations

/** What a catalog of `type=hadoop` promises, on every file system that it writes to. */
trait FolderContract extends CatalogContract {
  override def namespacesHoldProperties = false
  override def holdsViews = false
  override def renames = false
  override def commitsSeveralTables = false

  private def folder(table: String) = s"${backend.options("warehouse")}/$ns/$table"
  private def metadata(file: String) = s"${folder("t")}/metadata/$file"

  private def setHint(text: String): Unit = {
    storage.delete(Seq(metadata("version-hint.text")).asJava)
    if (text.nonEmpty) storage.write(metadata("version-hint.text"), text.getBytes)
  }

  test("both engines number the versions, and keep the hint") {
    apache.sql("CREATE TABLE t (id INT)")
    sql("ALTER TABLE t SET TBLPROPERTIES ('write.metadata.compression-codec' = 'gzip')")
    apache.sql("INSERT INTO t VALUES (1)")
    sql("INSERT INTO t VALUES (2)")

    val versions = storedFiles("t").map(Locations.name).filter(_.matches("v.*|.*tmp"))
    val numbered = Seq("v1", "v2", "v3.gz", "v4.gz").map(_ + ".metadata.json")
    assert(versions == numbered :+ "version-hint.text")
    assert(new String(storage.readAll(metadata("version-hint.text"))) == "4")
    apache.check("SELECT * FROM t", "1", "2")
  }

  test("a hint that is old, missing or wrong hides no version") {
    catalog.commit(addColumn(catalog.commit(addColumn(create("t"), "x")), "y"))

    for (hint <- Seq("1", "", "99", "junk", "2\r\n")) {
      setHint(hint)
      assert(columns("t") == Seq("id", "x", "y"), hint)
    }
  }

  test(
    "a commit is refused on a base that Apache Iceberg, a clean-up or a new table has replaced"
  ) {
    val first = create("t")
    apache.sql("ALTER TABLE t ADD COLUMN theirs INT")
    refused(COMMIT_REJECTED)(catalog.commit(addColumn(first, "late")))

    val cleaning = Map(
      "write.metadata.delete-after-commit.enabled" -> "true",
      "write.metadata.previous-versions-max" -> "1"
    )
    val updates = Seq[Update](new Update.SetProperties(cleaning.asJava)).asJava
    val cleaned = catalog.commit(TableCommit.of(catalog.loadTable(named("t")), updates))
    Seq("a", "b", "c").foldLeft(cleaned)((base, name) => catalog.commit(addColumn(base, name)))
    refused(COMMIT_REJECTED)(catalog.commit(addColumn(cleaned, "late")))

    catalog.dropTable(named("t"))
    assert(create("t").metadataLocation == first.metadataLocation)
    refused(COMMIT_REJECTED)(catalog.commit(addColumn(first, "late")))
    assert(catalog.loadTable(named("t")).metadata.tableUuid != first.metadata.tableUuid)
  }

  test("DROP frees the folder and can be undone, and PURGE deletes it") {
    sql("CREATE TABLE t AS SELECT 1 AS id", "DROP TABLE t")
    apache.check("SHOW TABLES")
    sql("CALL system.undrop_table('t')")
    check("SELECT * FROM t", "1")

    sql("DROP TABLE t PURGE")
    assert(catalog.namespaces.drop(levels()))
  }

  test("a table stays in its folder, and takes no other's") {
    sql("CREATE TABLE t (id INT)", s"CREATE TABLE $db.inner.t (id INT)")

    fails(s"CREATE TABLE u (id INT) LOCATION '$tmp/u'", "Cannot set the location")
    fails(s"ALTER TABLE t SET LOCATION '$tmp/u'", "Cannot set the location")
    fails(s"ALTER TABLE t SET TBLPROPERTIES ('write.metadata.path' = '$tmp')", "metadata must be")
    fails("CREATE TABLE inner (id INT)", "holds other folders")
    fails(s"CREATE TABLE $db.t.below (id INT)", "in a table's folder")
    for (name <- Seq("..", "../x")) fails(s"CREATE TABLE `$name` (id INT)", "Cannot use the name")
    check(s"SHOW NAMESPACES IN $db", s"$ns.inner")
  }

  test("a path reads, writes and describes the table that the catalog has there") {
    sql("CREATE TABLE t AS SELECT 1 AS id")
    def load(path: String) = spark.read.format("iceberg").load(path)

    spark.sql("SELECT 2 AS id").write.format("iceberg").mode("append").save(s"${folder("t")}/")
    sql("UPDATE t SET id = 3 WHERE id = 1")

    assert(rows(load(folder("t"))).sorted == Seq("2", "3"))
    assert(load(s"${folder("t")}#snapshots").count() == 3)
    assert(rows(load(metadata("v1.metadata.json"))) == Seq("1"))
    agree("t")
  }
}
