package dev.serac.it

import java.util.{List => JavaList}
import java.util.concurrent.{Callable, Executors}

import scala.jdk.CollectionConverters._
import scala.util.Try

import dev.serac.catalog.{Catalog, Catalogs, Table, TableCommit, TableName}
import dev.serac.error.{ErrorCode, SeracException}
import dev.serac.error.ErrorCode._
import dev.serac.format.{Field, PartitionSpec, Schema, SortOrder, Type, Update, Updates}
import dev.serac.it.harness.SeracSuite
import dev.serac.spark.SeracCatalog
import org.apache.hadoop.conf.Configuration
import org.scalactic.source.Position

/** What every kind of catalog promises, through its interface and in turns with Apache Iceberg. */
trait CatalogContract extends SeracSuite {
  private val schema = Schema.of(Field.optional(1, "id", Type.INT))

  // Where a catalog lacks one of these, the tests expect its refusal.
  def nestsNamespaces = true
  def namespacesHoldProperties = true
  def takesAnyName = true
  def holdsViews = true
  def renames = true
  def commitsSeveralTables = true
  def createsBesideOthers = true

  /** Another client of the catalog, with these options changed. */
  def open(options: (String, String)*): Catalog =
    Catalogs.open("lakehouse", (backend.options ++ options).asJava, new Configuration(false))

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

  test("a namespace holds properties, and is dropped only when empty") {
    val (namespaces, own) = (catalog.namespaces, JavaList.of(s"${ns}_own"))
    val none = Map.empty[String, String].asJava
    namespaces.create(own, none)
    def set(key: String, value: String, removed: String*) =
      namespaces.alter(own, Map(key -> value).asJava, removed.asJava)
    if (namespacesHoldProperties) {
      Seq("x", "y").foreach(set(_, "1"))
      set("comment", "new", "x")
      val shown = namespaces.properties(own).asScala.toMap
      assert(Seq("x", "y", "comment").map(shown.get) == Seq(None, Some("1"), Some("new")))
    } else refused(UNSUPPORTED)(set("x", "1"))
    create("t")

    assert(namespaces.list(JavaList.of()).contains(own))
    refused(NAMESPACE_ALREADY_EXISTS)(namespaces.create(own, none))
    refused(NAMESPACE_NOT_FOUND)(namespaces.properties(JavaList.of("missing")))
    refused(NAMESPACE_NOT_FOUND)(catalog.listTables(levels("b")))
    refused(NAMESPACE_NOT_EMPTY)(namespaces.drop(levels()))
    assert(namespaces.drop(own) && !namespaces.drop(own))
  }

  test("namespaces nest") {
    val namespaces = catalog.namespaces
    def nest() = namespaces.create(levels("abc"), Map.empty[String, String].asJava)
    if (nestsNamespaces) {
      nest()
      assert(namespaces.list(levels()).asScala == Seq(levels("abc")))
      assert(!catalog.tableExists(named("abc")))
      assert(!namespaces.exists(levels("a_c")) && !namespaces.exists(levels("ABC")))
      refused(NAMESPACE_NOT_EMPTY)(namespaces.drop(levels()))
    } else refused(NAMESPACE_NOT_FOUND)(nest())
  }

  test("names are only text") {
    val odd = Seq("it's", "a b", "склад")
    create("a_c")
    if (takesAnyName) odd.foreach(create)
    else odd.foreach(name => refused(INVALID_ARGUMENT)(create(name)))

    val expected = if (takesAnyName) odd :+ "a_c" else Seq("a_c")
    assert(catalog.listTables(levels()).asScala.map(_.name) == expected.sorted)
    assert(!catalog.tableExists(named("abc")))
  }

  test("a table is created once, registered again, renamed and dropped") {
    val second = creation(named("t"))
    val table = create("t")
    create("other")

    refused(TABLE_ALREADY_EXISTS)(catalog.commit(second))
    catalog.registerTable(named("u"), table.metadataLocation)
    assert(catalog.loadTable(named("u")).metadata.tableUuid == table.metadata.tableUuid)
    if (renames) {
      refused(TABLE_ALREADY_EXISTS)(catalog.renameTable(named("u"), named("other")))
      catalog.renameTable(named("u"), named("v"))
      refused(TABLE_NOT_FOUND)(catalog.renameTable(named("u"), named("w")))
    } else refused(UNSUPPORTED)(catalog.renameTable(named("u"), named("v")))
    assert(catalog.dropTable(named("t")) && !catalog.dropTable(named("t")))
    refused(COMMIT_REJECTED)(catalog.commit(addColumn(table, "late")))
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

    val refusal = if (commitsSeveralTables) COMMIT_REJECTED else UNSUPPORTED
    refused(refusal)(catalog.commit(Seq(addColumn(a, "y"), addColumn(b, "y")).asJava))
    refused(refusal)(catalog.commit(Seq(addColumn(a, "y"), onlyRead(b)).asJava))
    assert(columns("a") == Seq("id"))
    if (commitsSeveralTables) {
      catalog.commit(Seq(addColumn(a, "y"), addColumn(moved, "y")).asJava)
      assert(columns("a") ++ columns("b") == Seq("id", "y", "id", "x", "y"))
    }
  }

  test("a transaction takes one table, and a second if the catalog can commit both") {
    Seq("a", "b").foreach(create)
    sql("START TRANSACTION", "INSERT INTO a VALUES (1)", "INSERT INTO a SELECT id + 1 FROM a")
    for (second <- Seq("INSERT INTO b VALUES (3)", "SELECT * FROM b")) {
      if (commitsSeveralTables) sql(second) else fails(second, "only one table at a time")
    }
    apache.check("SELECT * FROM a")

    sql("COMMIT")

    val expected = if (commitsSeveralTables) Seq("1", "2", "3") else Seq("1", "2")
    apache.check("SELECT * FROM a UNION ALL SELECT * FROM b", expected: _*)
  }

  test("a transaction creates a table beside another, or changes nothing") {
    create("a")
    sql("START TRANSACTION", "INSERT INTO a VALUES (1)")
    val creation = "CREATE TABLE c AS SELECT 2 AS id"

    if (!commitsSeveralTables) {
      fails(creation, "only one table at a time")
      sql("ROLLBACK")
    } else if (createsBesideOthers) {
      sql(creation, "COMMIT")
      apache.check("SELECT * FROM a UNION ALL SELECT * FROM c", "1", "2")
    } else {
      sql(creation)
      fails("COMMIT", "Create the table before the transaction")
      apache.check("SELECT * FROM a")
      assert(catalog.listTables(levels()).asScala == Seq(named("a")))
    }
  }

  test("tables and views share their names, but not their lists") {
    val create = "CREATE OR REPLACE VIEW v AS SELECT 'x' AS s"
    if (holdsViews) {
      sql("CREATE TABLE t (id INT)", create, "CREATE OR REPLACE VIEW v AS SELECT 1 AS n")
      sql(create, create, "ALTER VIEW v RENAME TO w")

      apache.check("SELECT s FROM w", "x")
      assert(catalog.listTables(levels()).asScala == Seq(named("t")))
      assert(catalog.views.list(levels()).asScala == Seq(named("w")))
      assert(!catalog.dropTable(named("w")) && !catalog.views.drop(named("t")))
      fails("CREATE TABLE w (id INT)", "already exists")
      fails("CREATE VIEW t AS SELECT 1 AS n", "already exists")
    } else fails(create, "does not support views")
  }

  test("a purge spares a renamed table whose name it had taken") {
    create("t")
    if (renames) {
      sql("INSERT INTO t VALUES (1)", s"ALTER TABLE t RENAME TO $ns.u")
      sql("CREATE TABLE t AS SELECT 2 AS id", "DROP TABLE t PURGE")
      check("SELECT * FROM u", "1")
    } else fails("ALTER TABLE t RENAME TO u", "Cannot rename")
  }

  test("a table goes back to an earlier schema, partitioning and order") {
    create("t")
    val there = Seq("ADD COLUMN x INT", "ADD PARTITION FIELD id", "WRITE ORDERED BY id")
    val back = Seq("DROP COLUMN x", "DROP PARTITION FIELD id", "WRITE UNORDERED")

    (there ++ back).foreach(change => sql(s"ALTER TABLE t $change"))

    val table = catalog.loadTable(named("t")).metadata
    assert(
      Seq(table.currentSchemaId, table.defaultSpecId, table.defaultSortOrderId) == Seq(0, 0, 0)
    )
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
