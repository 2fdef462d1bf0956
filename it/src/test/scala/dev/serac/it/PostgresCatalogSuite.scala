package dev.serac.it

import java.net.URI

import scala.jdk.CollectionConverters._
import scala.util.Using

import com.google.common.base.Throwables
import dev.serac.catalog.Catalog
import dev.serac.error.ErrorCode._
import dev.serac.it.harness.{Backend, PostgresProxy}

class PostgresCatalogSuite extends CatalogContract {
  override def backend: Backend = Backend.stand

  private def throughProxy(body: (PostgresProxy, Catalog) => Unit): Unit = {
    val port = URI.create(backend.options("uri").stripPrefix("jdbc:")).getPort
    Using.resource(new PostgresProxy(port)) { proxy =>
      val uri = s"jdbc:postgresql://127.0.0.1:${proxy.port}/postgres?sslmode=disable"
      Using.resource(open("uri" -> uri))(body(proxy, _))
    }
  }

  test("a commit whose reply is lost is found to have landed") {
    val base = create("t")
    throughProxy { (proxy, distant) =>
      proxy.loseReplyToNextChange(thenStop = false)
      distant.commit(addColumn(base, "x"))
      assert(proxy.lostReplies == 1)
    }
    assert(columns("t") == Seq("id", "x"))
  }

  test("so is a rename, a drop and a change to a namespace") {
    create("t")
    val namespace = levels("inner")
    throughProxy { (proxy, distant) =>
      val namespaces = distant.namespaces
      val changes = Seq[() => Unit](
        () => distant.renameTable(named("t"), named("u")),
        () => assert(distant.dropTable(named("u"))),
        () => namespaces.create(namespace, Map("a" -> "1").asJava),
        () => namespaces.alter(namespace, Map("b" -> "2").asJava, List("a").asJava),
        () => assert(namespaces.drop(namespace))
      )
      distant.loadTable(named("t"))
      for (change <- changes) {
        proxy.loseReplyToNextChange(thenStop = false)
        change()
      }
      assert(proxy.lostReplies == changes.size)
    }
    check("SHOW TABLES")
  }

  test("if the server stays away, the outcome is unknown and the commit's file stays") {
    val base = create("t")
    throughProxy { (proxy, distant) =>
      proxy.loseReplyToNextChange(thenStop = true)
      refused(COMMIT_OUTCOME_UNKNOWN)(distant.commit(addColumn(base, "x")))
      val unreachable = refused(CATALOG_UNAVAILABLE)(distant.loadTable(base.name))
      assert(unreachable.getMessage.contains("spark.sql.catalog.lakehouse.uri"))
    }
    assert(columns("t") == Seq("id", "x"))
  }

  test("connections that were closed under the pool are replaced") {
    create("t")
    throughProxy { (proxy, distant) =>
      distant.loadTable(named("t"))
      proxy.closeConnections()
      val base = distant.loadTable(named("t"))
      proxy.closeConnections()
      distant.commit(addColumn(base, "x"))
    }
    assert(columns("t") == Seq("id", "x"))
  }

  test("a refused login names the keys, and not the password") {
    val error = refused(ACCESS_DENIED)(open("jdbc.password" -> "hunter2").tableExists(named("t")))

    assert(error.getMessage.contains("spark.sql.catalog.lakehouse.jdbc.password"))
    assert(!Throwables.getStackTraceAsString(error).contains("hunter2"))
  }

  test("a name that the database cannot hold is refused with the limit") {
    assert(refused(LIMIT_EXCEEDED)(create("n" * 256)).getMessage.contains("255"))
  }
}
