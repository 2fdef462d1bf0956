package dev.serac.it

import java.io.StringWriter
import java.nio.charset.StandardCharsets.ISO_8859_1

import scala.jdk.CollectionConverters._

import com.google.common.base.Throwables
import org.apache.logging.log4j.{Level, LogManager}
import org.apache.logging.log4j.core.Logger
import org.apache.logging.log4j.core.appender.WriterAppender
import org.apache.logging.log4j.core.config.Configurator

import dev.serac.it.harness.{Backend, Harness, SeracSuite, Servers}

class SecretsSuite extends SeracSuite {
  override def backend: Backend = Backend.stand

  private val Secrets = Seq(Servers.DatabasePassword, Servers.SecretKey)

  private def assertNoSecret(place: String, texts: Seq[String]): Unit = {
    assert(texts.exists(_.nonEmpty), s"There is nothing to search in $place")
    for (line <- texts.flatMap(_.linesIterator) if Secrets.exists(line.contains))
      fail(s"A secret is in $place: ${line.take(500)}")
  }

  private def logOf(body: => Any): String = {
    val text = new StringWriter
    val appender = WriterAppender.createAppender(null, null, text, "secrets", false, false)
    val root = LogManager.getRootLogger.asInstanceOf[Logger]
    val level = root.getLevel
    appender.start()
    root.addAppender(appender)
    Configurator.setLevel(Map("" -> Level.INFO, "dev.serac" -> Level.TRACE).asJava)
    try body
    finally {
      root.removeAppender(appender)
      Configurator.setLevel(Map("" -> level, "dev.serac" -> level).asJava)
    }
    text.toString
  }

  test("the password and the S3 secret are in no log, plan, description or table file") {
    val update = "UPDATE t SET id = id + 10 WHERE id = 1"
    val log = logOf {
      sql(
        "CREATE TABLE t TBLPROPERTIES ('write.avro.compression-codec' = 'uncompressed') AS SELECT id FROM range(3)",
        update,
        "CALL system.rewrite_data_files('t', options => map('rewrite-all', 'true'))"
      )
      val descriptions =
        Seq("SHOW TBLPROPERTIES t", "SHOW CREATE TABLE t", "DESCRIBE EXTENDED t") ++
          Seq(s"DESCRIBE NAMESPACE EXTENDED $db", s"SELECT * FROM $db.t.snapshots")
      assertNoSecret("descriptions", descriptions.flatMap(rows))
      val plans = Seq("SELECT * FROM t", "INSERT INTO t VALUES (1)", update)
      assertNoSecret("plans", plans.map(statement => explain(s"EXTENDED $statement")))
    }

    assertNoSecret("the log", Seq(log))
    val store = storage
    assertNoSecret(
      "files",
      storedFiles("t").map(file => new String(store.readAll(file), ISO_8859_1))
    )
  }

  test("a password in the URI is used, and wins over the option") {
    val uri = s"${backend.options("uri")}?password=${Servers.DatabasePassword.replace("-", "%2D")}"
    sql("CREATE TABLE t (id INT)")

    val engine = Harness.serac(backend.options ++ Map("uri" -> uri, "jdbc.password" -> "wrong"))

    engine.check(s"SELECT count(*) FROM $db.t", "0")
  }

  test("no secret is in the error or the log of a catalog that is set up wrongly") {
    val uri = backend.options("uri")
    val password = Servers.DatabasePassword
    val mistakes = Seq(
      Map("jdbc.user" -> "nobody"),
      Map("jdbc.password" -> s"$password!"),
      Map("uri" -> s"${uri}_missing?password=$password"),
      Map("uri" -> s"$uri/extra?password=$password"),
      Map("uri" -> s"${uri.replace("postgresql", "postgress")}?password=$password"),
      Map("uri" -> s"$uri?password=$password%"),
      Map("uri" -> uri.replace("//", s"//iceberg:$password@")),
      Map("s3.secret-access-key" -> s"${Servers.SecretKey}!"),
      Map("warehouse" -> "s3a://missing-bucket/warehouse")
    )
    val table = s"$db.t"
    sql("SHOW TABLES")

    val log = logOf {
      LogManager.getLogger(getClass).info("Trying {} mistakes", mistakes.size)
      for (mistake <- mistakes) {
        val engine = Harness.serac(backend.options ++ mistake)
        val error = engine.fails(s"CREATE TABLE $table (id INT)", ".")
        assertNoSecret(
          s"the error for ${mistake.keys}",
          Seq(Throwables.getStackTraceAsString(error))
        )
      }
    }

    assertNoSecret("the log", Seq(log))
  }
}
