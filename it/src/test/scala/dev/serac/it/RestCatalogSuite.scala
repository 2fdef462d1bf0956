package dev.serac.it

import java.net.URI

import dev.serac.it.harness.{Backend, Engine, Harness, S3Proxy, Servers}

class RestCatalogSuite extends CatalogContract {
  override def backend: Backend = Backend.rest
  override def createsBesideOthers = false

  /** It relays any HTTP. */
  private lazy val proxy = new S3Proxy(URI.create(backend.options("uri")).getPort)

  private def throughProxy(options: (String, String)*): Engine =
    Harness.serac(backend.options + ("uri" -> s"http://127.0.0.1:${proxy.port}") ++ options)

  private def isCommit(request: S3Proxy.Request) =
    request.method == "POST" && request.path.endsWith("/tables/t")

  test("a commit lands once after a lost race, throttling, a server error or a lost reply") {
    check("SHOW TABLES")
    val client = throughProxy()
    def insert(id: Int) = client.sql(s"INSERT INTO $db.t VALUES ($id)")
    proxy.losingReplies(1)(_.method == "POST") {
      client.sql(s"CREATE TABLE $db.t (id INT) TBLPROPERTIES ('commit.status-check.min-wait-ms'=1)")
    }

    for (status <- Seq(409, 429, 500, 503)) proxy.failing(1, status)(isCommit)(insert(status))
    proxy.losingReplies(1)(isCommit)(insert(0))
    proxy.failing(1, 403)(isCommit)(failsWith("your rights")(insert(403)))

    apache.check("SELECT * FROM t", "0", "409", "429", "500", "503")
    assert(storedFiles("t").count(_.endsWith(".parquet")) == 5)
  }

  test("a token that the server stops taking is replaced in the middle of a statement") {
    sql("CREATE TABLE t (id INT)")
    val client = throughProxy("credential" -> "me:secret", "header.X-Team" -> "north")
    def granting(token: String)(body: => Any) =
      proxy.answering(1, 200, s"""{"access_token": "$token"}""")(_.path.endsWith("/tokens"))(body)

    granting("old")(client.check(s"SELECT * FROM $db.t"))
    val requests = proxy.requests {
      granting("new")(proxy.failing(1, 401)(isCommit)(client.sql(s"INSERT INTO $db.t VALUES (1)")))
    }

    assert(
      requests.filter(isCommit).map(_.headers("authorization")) == Seq("Bearer old", "Bearer new")
    )
    assert(requests.forall(_.headers("x-team") == "north"))
    check("SELECT * FROM t", "1")
  }

  test("CREATE TABLE needs no staging, which some servers lack") {
    check("SHOW TABLES")
    val requests = proxy.requests(throughProxy().sql(s"CREATE TABLE $db.t (id INT)"))

    assert(requests.filter(_.method == "POST").map(_.path) == Seq(s"/v1/namespaces/$ns/tables"))
  }

  test("files are read with the keys that came with the table's latest load") {
    val stand = Harness.serac(Backend.stand.options)
    stand.sql(s"CREATE TABLE $db.t AS SELECT 1 AS id")
    val file = stand.value(s"SELECT file FROM $db.t.metadata_log_entries")
    val metadata = new String(open(Backend.stand.storeOptions.toSeq: _*).storage.readAll(file))
    val store = Backend.stand.storeOptions.filterNot { case (key, _) => key.contains("-key") }
    val client = throughProxy(store.toSeq: _*)
    def handingOut(secret: String)(body: => Any) = {
      val keys =
        s""""s3.access-key-id": "${Servers.AccessKey}", "s3.secret-access-key": "$secret""""
      val table = s"""{"metadata-location": "$file", "metadata": $metadata,
        "storage-credentials": [{"prefix": "s3://${Backend.stand.Bucket}/", "config": {$keys}}]}"""
      proxy.answering(Int.MaxValue, 200, table)(_.path.endsWith("/tables/t"))(body)
    }

    handingOut("revoked")(client.fails(s"SELECT * FROM $db.t", "secret|signature"))
    handingOut(Servers.SecretKey)(client.check(s"SELECT * FROM $db.t", "1"))
  }
}
