package dev.serac.it

import java.net.URI
import java.util.{List => JavaList}

import scala.jdk.CollectionConverters._
import scala.util.Using

import dev.serac.catalog.Catalog
import dev.serac.error.ErrorCode._
import dev.serac.it.harness.{Backend, Harness, Servers, ThriftProxy}
import org.apache.hadoop.hive.conf.HiveConf
import org.apache.hadoop.hive.metastore.{HiveMetaStoreClient, IMetaStoreClient}
import org.apache.hadoop.hive.metastore.api._

class HiveCatalogSuite extends CatalogContract {
  private val Alter = "alter_table_with_environment_context"

  override def backend: Backend = Backend.hive
  override def nestsNamespaces = false
  override def takesAnyName = false
  override def commitsSeveralTables = false

  private lazy val hive: IMetaStoreClient = {
    val settings = new HiveConf
    settings.set("hive.metastore.uris", backend.options("uri"))
    new HiveMetaStoreClient(settings)
  }

  private def throughProxy(options: (String, String)*)(body: (ThriftProxy, Catalog) => Unit): Unit =
    Using.resource(new ThriftProxy(URI.create(backend.options("uri")).getPort)) { proxy =>
      val quick = Seq(
        "uri" -> s"thrift://127.0.0.1:${proxy.port}",
        "hadoop.hive.metastore.client.connect.retry.delay" -> "0"
      )
      Using.resource(open(quick ++ options: _*))(body(proxy, _))
      assert(proxy.isDone)
    }

  private def locks(): Seq[ShowLocksResponseElement] = {
    val request = new ShowLocksRequest
    request.setDbname(ns)
    Option(hive.showLocks(request).getLocks).toSeq.flatMap(_.asScala)
  }

  private def lock(table: String): LockResponse = {
    val component = new LockComponent(LockType.EXCLUSIVE, LockLevel.TABLE, ns)
    component.setTablename(table)
    hive.lock(new LockRequest(JavaList.of(component), "other", "localhost"))
  }

  test("the entries of a table and a view are those that Apache Iceberg makes") {
    def described(name: String) = {
      val entry = hive.getTable(ns, name)
      // The engines number a view's fields from different starts.
      val ids = Option.when(name.endsWith("view"))("current-schema")
      val varying = Seq("location", "uuid", "current-snapshot", "Time", "totalSize") ++ ids
      val parameters = entry.getParameters.asScala.toMap.map { case (key, value) =>
        key -> (if (varying.exists(key.contains)) "varies" else value)
      }
      entry.getSd.unsetLocation()
      (entry.getTableType, entry.getOwner, entry.getViewOriginalText, entry.getSd, parameters)
    }
    for ((engine, name) <- Seq(serac -> "ours", apache -> "theirs")) {
      engine.sql(
        s"""CREATE TABLE $name (id INT COMMENT 'key', at TIMESTAMP, price DECIMAL(9, 2),
            tags MAP<STRING, ARRAY<BINARY>>, place STRUCT<X: DOUBLE>) PARTITIONED BY (days(at))
            TBLPROPERTIES ('gc.enabled' = 'true', 'gone' = '1', 'engine.hive.enabled' = 'false')""",
        s"ALTER TABLE $name WRITE ORDERED BY id",
        s"ALTER TABLE $name UNSET TBLPROPERTIES ('gone')",
        s"INSERT INTO $name (id) VALUES (1)",
        s"CREATE TABLE ${name}_hive (id INT) TBLPROPERTIES ('engine.hive.enabled' = 'true')",
        s"CREATE VIEW ${name}_view AS SELECT 1 AS n"
      )
    }

    for (suffix <- Seq("", "_hive", "_view")) {
      assert(described(s"ours$suffix") == described(s"theirs$suffix"))
    }
  }

  test("Apache Iceberg commits under the lock that Serac holds, and Serac waits for") {
    val table = create("t")
    val held = lock("t")
    Using.resource(open("hadoop.iceberg.hive.lock-timeout-ms" -> "100")) { impatient =>
      val error = refused(CATALOG_UNAVAILABLE)(impatient.commit(addColumn(table, "x")))
      assert(error.getMessage.contains("iceberg.hive.lock-timeout-ms"))
    }
    assert(locks().map(_.getLockid) == Seq(held.getLockid))
    hive.unlock(held.getLockid)

    val impatient = Map(
      "hadoop.iceberg.hive.lock-timeout-ms" -> "100",
      "hadoop.iceberg.hive.lock-check-min-wait-ms" -> "10",
      "hadoop.iceberg.hive.lock-check-max-wait-ms" -> "20"
    )
    val rival = Harness.apache(backend.options ++ impatient)
    val rename = s"ALTER TABLE $db.t RENAME COLUMN id TO theirs"
    var refusal = Option.empty[Throwable]
    throughProxy() { (proxy, catalog) =>
      proxy.before(Alter) { refusal = Some(rival.fails(rename, "lock")) }
      catalog.commit(addColumn(table, "x"))
    }
    assert(refusal.nonEmpty && columns("t") == Seq("id", "x") && locks().isEmpty)
  }

  test("a lock that has expired is noticed, before the change or by its condition") {
    for (call <- Seq("heartbeat", Alter)) throughProxy() { (proxy, slow) =>
      val table = create(s"t${call.length}")
      proxy.before(call) {
        locks().foreach(lock => hive.unlock(lock.getLockid))
        catalog.commit(addColumn(table, "first"))
      }

      refused(COMMIT_REJECTED)(slow.commit(addColumn(table, "late")))
      assert(columns(table.name.name) == Seq("id", "first"))
    }
  }

  test("a lock is kept alive while its commit is under way") {
    throughProxy("hadoop.iceberg.hive.lock-heartbeat-interval-ms" -> "20") { (proxy, catalog) =>
      def beats = proxy.calls.count(_ == "heartbeat")
      val table = create("t")
      proxy.before(Alter) {
        val before = beats
        while (beats < before + 2) Thread.sleep(10)
      }

      catalog.commit(addColumn(table, "x"))
      assert(beats >= 3 && locks().isEmpty)
    }
  }

  test("without locks, the condition alone excludes another writer") {
    throughProxy("hadoop.iceberg.engine.hive.lock-enabled" -> "false") { (proxy, lockFree) =>
      val table = lockFree.commit(addColumn(create("t"), "x"))
      proxy.before(Alter)(catalog.commit(addColumn(table, "first")))

      refused(COMMIT_REJECTED)(lockFree.commit(addColumn(table, "late")))
      assert(columns("t") == Seq("id", "x", "first") && !proxy.calls.contains("lock"))
    }
  }

  test("a lost reply is looked into, and leaves no lock behind") {
    throughProxy() { (proxy, catalog) =>
      Seq("lock", "create_table_with_environment_context").foreach(proxy.loseReply(_))
      val table = catalog.commit(creation(named("t")))
      Seq(Alter, "unlock").foreach(proxy.loseReply(_))
      catalog.commit(addColumn(table, "x"))
      proxy.loseReply(Alter)
      catalog.renameTable(named("t"), named("u"))

      assert(columns("u") == Seq("id", "x") && locks().isEmpty)
    }
  }

  test("an outcome that cannot be learnt is unknown, and the table stays whole") {
    throughProxy() { (proxy, catalog) =>
      val table = create("t")
      proxy.loseRequest(Alter)
      refused(COMMIT_OUTCOME_UNKNOWN)(catalog.commit(addColumn(table, "lost")))
      proxy.loseReply(Alter, thenStop = true)
      refused(COMMIT_OUTCOME_UNKNOWN)(catalog.commit(addColumn(table, "landed")))

      assert(columns("t") == Seq("id", "landed"))
    }
  }

  test("names match in any letter case") {
    sql("CREATE TABLE Mixed AS SELECT 1 AS id", "START TRANSACTION", "INSERT INTO MIXED VALUES (2)")
    sql("DELETE FROM mixed WHERE id = 1", "COMMIT", "DROP TABLE MIXED")
    sql("CALL system.undrop_table('mixeD')")
    check("SELECT * FROM Mixed", "2")

    sql("DROP TABLE Mixed PURGE")
    check("SHOW TABLES")
  }

  test("a change that the metastore forbids names its setting") {
    sql("CREATE TABLE t (id INT, tags ARRAY<INT>)")

    fails("ALTER TABLE t DROP COLUMN id", "disallow.incompatible.col.type.changes=false")
    assert(columns("t") == Seq("id", "tags") && storedFiles("t").size == 1)
  }

  test("the metastore is found with no type, and with no uri") {
    val (uri, table) = (backend.options("uri"), create("t").name)
    val none = Seq("type" -> "", "warehouse" -> "")
    for (
      options <- Seq(
        none :+ ("uri" -> s" ${uri.toUpperCase}/\r"),
        none ++ Seq("uri" -> "", "hadoop.hive.metastore.uris" -> uri),
        Seq("type" -> "", "catalog-impl" -> "org.apache.iceberg.hive.HiveCatalog")
      )
    ) assert(Using.resource(open(options: _*))(_.tableExists(table)))
  }

  test("a missing, malformed or dead uri is named") {
    val once = "hadoop.hive.metastore.client.connect.retry.delay" -> "0"
    for (uri <- Seq("", "http://host:9083", s"thrift://127.0.0.1:${Servers.freePort()}")) {
      failsWith("spark.sql.catalog.lakehouse.uri")(open("uri" -> uri, once).tableExists(named("t")))
    }
  }

  test("undrop_table says that it needs a warehouse") {
    val bare = Harness.serac(backend.options - "warehouse")
    sql("CREATE TABLE t (id INT)")
    bare.sql(s"DROP TABLE $db.t")

    bare.fails(s"CALL lakehouse.system.undrop_table('$ns.t')", "warehouse")
  }
}
