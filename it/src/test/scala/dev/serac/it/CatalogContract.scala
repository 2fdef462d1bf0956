package dev.serac.it

import java.util.{List => JavaList}
import java.util.concurrent.{Callable, Executors}

import scala.jdk.CollectionConverters._
import scala.util.Try

import dev.serac.catalog.{Catalog, Table, TableCommit, TableName}
import dev.serac.error.{ErrorCode, SeracException}
import dev.serac.error.ErrorCode._
import dev.serac.format.{Field, PartitionSpec, Schema, SortOrder, Type, Update, Updates}
import dev.serac.it.harness.SeracSuite
import dev.serac.spark.SeracCatalog
import org.scalactic.source.Position

/** What every kind of catalog promises, through its interface and in turns with Apache Iceberg. */
trait CatalogContract extends SeracSuite {
  private val schema = Schema.of(Field.optional(1, "id", Type.INT))

  def catalog: Catalog =
    spark.sessionState.catalogManager.catalog("lakehouse").asInstanceOf[SeracCatalog].catalog

  def levels(below: String*): JavaList[String] = (ns +: below).asJava
  def named(name: String): TableName = new TableName(levels(), name)

  def creation(name: TableName): TableCommit = {
    val (spec, order) = (PartitionSpec.UNPARTITIONED, SortOrder.UNSORTED)
    val none = Map.empty[String, String].asJava
    val initial = Updates.newTable(2, catalog.newTableLocation(name), schema, spec, order, none)
    TableCommit.create(name, Updates.creating(catalog.stageCreate(name, initial).metadata))
  }

  def create(name: String): Table = catalog.commit(creation(named(name)))

  /** A change that no catalog accepts on a base whose schema has changed since. */
  def addColumn(base: Table, name: String): TableCommit = {
    val column = Field.optional(base.metadata.lastColumnId + 1, name, Type.INT)
    val wider = base.metadata.schema.plus(Seq(column).asJava)
    val updates = Seq[Update](new Update.AddSchema(wider), new Update.SetCurrentSchema(-1))
    TableCommit.of(base, updates.asJava)
  }

  def columns(name: String): Seq[String] =
    catalog.loadTable(named(name)).metadata.schema.columns.asScala.map(_.name).toSeq

  def refused(code: ErrorCode)(body: => Any)(implicit at: Position): SeracException = {
    val error = intercept[SeracException](body)
    assert(error.code == code, error.getMessage)
    error
  }

  test("namespaces nest, hold properties, and are dropped only when empty") {
    val namespaces = catalog.namespaces
    namespaces.create(levels("a"), Map("x" -> "1", "y" -> "2").asJava)
    namespaces.alter(levels("a"), Map("y" -> "3").asJava, Seq("x").asJava)

    assert(namespaces.list(levels()).asScala == Seq(levels("a")))
    assert(namespaces.properties(levels("a")).asScala.toMap - "location" == Map("y" -> "3"))
    refused(NAMESPACE_ALREADY_EXISTS)(namespaces.create(levels("a"), Map("z" -> "").asJava))
    refused(NAMESPACE_NOT_FOUND)(namespaces.properties(levels("A")))
    refused(NAMESPACE_NOT_FOUND)(catalog.listTables(levels("b")))
    refused(NAMESPACE_NOT_EMPTY)(namespaces.drop(levels()))
    assert(namespaces.drop(levels("a")) && !namespaces.drop(levels("a")))
  }

  test("names are only text") {
    val odd = Seq("it's", "a_c", "a b", "склад")
    odd.foreach(create)
    catalog.namespaces.create(levels("abc", "d"), Map.empty[String, String].asJava)

    assert(catalog.listTables(levels()).asScala.map(_.name) == odd.sorted)
    assert(!catalog.tableExists(named("abc")) && !catalog.namespaces.exists(levels("a_c")))
  }

  test("a table is created once, renamed, dropped and registered again") {
    val second = creation(named("t"))
    val table = create("t")
    create("other")

    refused(TABLE_ALREADY_EXISTS)(catalog.commit(second))
    refused(TABLE_ALREADY_EXISTS)(catalog.renameTable(named("t"), named("other")))
    catalog.renameTable(named("t"), named("u"))
    refused(TABLE_NOT_FOUND)(catalog.renameTable(named("t"), named("v")))
    assert(catalog.dropTable(named("u")) && !catalog.dropTable(named("u")))
    refused(COMMIT_REJECTED)(catalog.commit(addColumn(table, "late")))
    catalog.registerTable(named("back"), table.metadataLocation)
    assert(catalog.loadTable(named("back")).metadata.tableUuid == table.metadata.tableUuid)
  }

  test("of several commits on one base, exactly one lands") {
    val (base, shared) = (create("t"), catalog)
    val threads = Executors.newFixedThreadPool(6)
    val writers = (1 to 6).map[Callable[Try[Table]]] { n => () =>
      Try(shared.commit(addColumn(base, s"c$n")))
    }
    val outcomes = threads.invokeAll(writers.asJava).asScala.map(_.get)
    threads.shutdown()

    outcomes.filter(_.isFailure).foreach(lost => refused(COMMIT_REJECTED)(lost.get))
    assert(
      outcomes.flatMap(_.toOption).map(_.metadata) == Seq(shared.loadTable(base.name).metadata)
    )
  }

  test("a commit to several tables lands whole, or not at all") {
    val (a, b) = (create("a"), create("b"))
    val moved = catalog.commit(addColumn(b, "x"))
    def onlyRead(table: Table) = TableCommit.of(table, Seq.empty[Update].asJava)

    refused(COMMIT_REJECTED)(catalog.commit(Seq(addColumn(a, "y"), addColumn(b, "y")).asJava))
    refused(COMMIT_REJECTED)(catalog.commit(Seq(addColumn(a, "y"), onlyRead(b)).asJava))
    assert(columns("a") == Seq("id"))
    catalog.commit(Seq(addColumn(a, "y"), addColumn(moved, "y")).asJava)
    assert(columns("a") ++ columns("b") == Seq("id", "y", "id", "x", "y"))
  }

  test("tables and views share their names, but not their lists") {
    sql("CREATE TABLE t (id INT)", "CREATE VIEW v AS SELECT 1 AS n")
    sql("CREATE OR REPLACE VIEW v AS SELECT 'x' AS s", "ALTER VIEW v RENAME TO w")

    apache.check("SELECT s FROM w", "x")
    assert(catalog.listTables(levels()).asScala == Seq(named("t")))
    assert(catalog.views.list(levels()).asScala == Seq(named("w")))
    assert(!catalog.dropTable(named("w")) && !catalog.views.drop(named("t")))
    fails("CREATE TABLE w (id INT)", "already exists")
    fails("CREATE VIEW t AS SELECT 1 AS n", "already exists")
  }

  test("Serac and Apache Iceberg take turns on one table") {
    sql("CREATE TABLE t PARTITIONED BY (bucket(2, id)) AS SELECT 1 AS id")
    apache.sql("INSERT INTO t VALUES (2)", "ALTER TABLE t ADD COLUMN name STRING")
    sql("INSERT INTO t VALUES (3, 'c')", "ALTER TABLE t SET TBLPROPERTIES ('format-version' = '3')")
    sql("INSERT INTO t VALUES (4, 'd')")

    check("SELECT * FROM t", "1 | NULL", "2 | NULL", "3 | c", "4 | d")
    agree("t")
  }
}
