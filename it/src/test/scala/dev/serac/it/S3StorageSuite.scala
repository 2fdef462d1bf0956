package dev.serac.it

import scala.jdk.CollectionConverters._

import dev.serac.error.ErrorCode
import dev.serac.it.harness.{Backend, Servers}
import dev.serac.it.harness.Backend.stand.{proxy, storeOptions}
import dev.serac.storage.{Locations, Storage, Storages}
import org.apache.commons.lang3.exception.ExceptionUtils
import org.apache.hadoop.conf.Configuration

/** A user's provider, which knows nothing of Serac's copy of the SDK. */
final class Vault(secret: String) {
  def resolveCredentials(): Vault = this
  def accessKeyId(): String = Servers.AccessKey
  def secretAccessKey(): String = secret
}

object Vault {
  def create(options: java.util.Map[String, String]): Vault = new Vault(options.get("secret"))
}

class S3StorageSuite extends StorageContract {
  override lazy val storage: Storage = storageWith()
  override def root: String = s"s3a://${Backend.stand.Bucket}/storage"

  private def storageWith(options: (String, String)*): Storage = {
    val all = storeOptions + ("s3.retry.min-wait-ms" -> "1") ++ options
    Storages.of("c", all.asJava, new Configuration)
  }

  private def methods(body: => Any): Seq[String] = proxy.requests(body).map(_.method)

  test("each call is one request") {
    val location = newLocation()
    val others = Seq.fill(3)(written(bytes(1)))

    assert(methods(storage.write(location, bytes(100))) == Seq("PUT"))
    assert(methods(storage.readAll(location)) == Seq("GET"))
    assert(methods(storage.length(location)) == Seq("HEAD"))
    assert(methods(storage.open(location, 100).close()).isEmpty)
    assert(methods(storage.open(location, 100).read(10, 20)) == Seq("GET"))
    assert(methods(listed(Locations.parent(location))) == Seq("GET"))
    assert(methods(storage.delete(others.asJava)) == Seq("POST"))
  }

  test("s3, s3a and s3n are one store, and a listing keeps the caller's spelling") {
    val location = written(bytes(4))

    for (scheme <- Seq("s3:", "s3n:", "S3A:")) {
      val spelt = location.replace("s3a:", scheme)
      assert(storage.length(spelt) == 4)
      assert(listed(Locations.parent(spelt)) == Map(spelt -> 4))
    }
  }

  test("listings and deletes go by pages") {
    val paged = storageWith(
      "hadoop.fs.s3a.paging.maximum" -> "2",
      "hadoop.fs.s3a.bulk.delete.page.size" -> "3"
    )
    val folder = newFolder()
    val locations = (1 to 5).map(number => s"$folder/$number")
    locations.foreach(storage.write(_, bytes(1)))
    var seen = Seq.empty[String]

    assert(methods(paged.list(folder, entry => seen :+= entry.location)).size == 3)
    assert(seen == locations)
    assert(methods(paged.delete(locations.asJava)).size == 2)
    assert(listed(folder).isEmpty)
  }

  test("a large file goes in parts, with its tags") {
    val parted =
      storageWith("s3.multipart.part-size-bytes" -> s"${5 << 20}", "s3.write.tags.Team" -> "data")
    val (location, content) = (newLocation(), bytes(6 << 20))

    val requests = proxy.requests(parted.write(location, content))

    assert(requests.map(_.method) == Seq("POST", "PUT", "PUT", "POST"))
    assert(requests.head.headers("x-amz-tagging") == "Team=data")
    assert(storage.readAll(location).sameElements(content))
    refused(ErrorCode.FILE_ALREADY_EXISTS)(parted.write(location, content))
  }

  test("throttling and server errors are retried") {
    for (status <- Seq(500, 503)) {
      val location = proxy.failing(3, status)(_ => true)(written(bytes(9)))

      assert(proxy.failing(3, status)(_ => true)(storage.readAll(location)).length == 9)
    }
    proxy.failing(6, 503)(_ => true) {
      refused(ErrorCode.STORE_UNAVAILABLE, "s3.retry.num-retries")(written(bytes(9)))
    }
  }

  test("a write whose reply is lost has succeeded") {
    val location = proxy.losingReplies(1)(_.method == "PUT")(written(bytes(9)))

    assert(storage.readAll(location).sameElements(bytes(9)))
  }

  test("a request that times out is sent again") {
    val impatient = storageWith("http-client.apache.socket-timeout-ms" -> "500")
    val location = newLocation()
    def stalledOnce[T](request: => T): T = proxy.stalling(1)(_ => true)(request)

    stalledOnce(impatient.write(location, bytes(9)))
    assert(stalledOnce(impatient.readAll(location)).sameElements(bytes(9)))
    assert(stalledOnce(impatient.delete(Seq(location).asJava)).isEmpty)
    refused(ErrorCode.FILE_NOT_FOUND)(storage.length(location))
  }

  test("a reply that breaks off is fetched again, and never taken for a damaged file") {
    val location = written(bytes(100))
    def cut[T](times: Int)(read: => T): T = proxy.cuttingReplies(times)(_ => true)(read)

    assert(cut(2)(storage.readAll(location)).sameElements(bytes(100)))
    assert(cut(2)(storage.open(location, 100).read(10, 20)).sameElements(bytes(100).slice(10, 30)))
    cut(6)(refused(ErrorCode.STORE_UNAVAILABLE)(storage.open(location, 100).read(10, 20)))
  }

  test("of a partly failed bulk delete, what may pass is retried and the rest is reported") {
    val Seq(busy, forbidden) = Seq.fill(2)(written(bytes(1)))
    def error(location: String, code: String) =
      s"<Error><Key>${location.split("/", 4).last}</Key><Code>$code</Code></Error>"
    val reply =
      s"<DeleteResult>${error(busy, "SlowDown")}${error(forbidden, "AccessDenied")}</DeleteResult>"

    val left =
      proxy.answering(1, 200, reply)(_ => true)(storage.delete(Seq(busy, forbidden).asJava))

    assert(left.asScala == Seq(forbidden))
    refused(ErrorCode.FILE_NOT_FOUND)(storage.length(busy))
  }

  test("with deletes turned off, files are tagged instead") {
    val location = written(bytes(1))
    val tagging = storageWith("s3.delete-enabled" -> "FALSE", "s3.delete.tags.state" -> "gone")

    val requests = proxy.requests(assert(tagging.delete(Seq(location).asJava).isEmpty))

    assert(
      requests.map(request => s"${request.method} ${request.query}") == Seq(
        "GET tagging",
        "PUT tagging"
      )
    )
    assert(storage.length(location) == 1)
  }

  test("options that S3 must see become headers") {
    val options = storageWith(
      "s3.sse.type" -> " KMS ",
      "s3.sse.key" -> "my-key",
      "s3.acl" -> "bucket-owner-full-control",
      "s3.write.storage-class" -> "STANDARD_IA",
      "s3.checksum-enabled" -> "true"
    )

    val Seq(put) = proxy.answering(1, 200, "")(_ => true) {
      proxy.requests(options.write(newLocation(), bytes(1)))
    }

    assert(put.headers("x-amz-server-side-encryption") == "aws:kms")
    assert(put.headers("x-amz-server-side-encryption-aws-kms-key-id") == "my-key")
    assert(put.headers("x-amz-acl") == "bucket-owner-full-control")
    assert(put.headers("x-amz-storage-class") == "STANDARD_IA")
    assert(put.headers("x-amz-sdk-checksum-algorithm") == "CRC32")
  }

  test("Hadoop's keys work alone, and the catalog's options beat them") {
    val location = written(bytes(2))
    val hadoop = new Configuration
    hadoop.set("fs.s3a.endpoint", storeOptions("s3.endpoint"))
    hadoop.set("fs.s3a.path.style.access", "true")
    hadoop.set("fs.s3a.access.key", Servers.AccessKey)
    hadoop.set("fs.s3a.secret.key", Servers.SecretKey)
    assert(Storages.of("c", java.util.Map.of(), hadoop).length(location) == 2)

    hadoop.set("fs.s3a.secret.key", "wrong")
    hadoop.set(s"fs.s3a.bucket.${Backend.stand.Bucket}.endpoint", closedEndpoint)
    assert(Storages.of("c", storeOptions.asJava, hadoop).length(location) == 2)
  }

  test("a provider of the user's gives the credentials") {
    val provided = storageWith(
      "s3.access-key-id" -> "",
      "s3.secret-access-key" -> "",
      "client.credentials-provider" -> classOf[Vault].getName,
      "client.credentials-provider.secret" -> Servers.SecretKey
    )

    assert(provided.length(written(bytes(2))) == 2)
  }

  test("wrong keys are refused at once, without showing them or harming other catalogs") {
    val wrong = storageWith("s3.secret-access-key" -> "not-the-secret")
    val location = written(bytes(1))

    val requests = proxy.requests {
      val failure = refused(ErrorCode.ACCESS_DENIED, "spark.sql.catalog.c.s3.access-key-id") {
        wrong.write(newLocation(), bytes(1))
      }
      assert(!ExceptionUtils.getStackTrace(failure).contains("not-the-secret"))
    }

    assert(requests.size == 1)
    assert(wrong.delete(Seq(location).asJava).asScala == Seq(location))
    assert(storage.length(location) == 1)
  }

  test("a missing bucket and an unreachable store are told apart") {
    val missing = "bucket 'nowhere' does not exist"
    refused(ErrorCode.INVALID_SETTING, missing)(storage.write("s3://nowhere/file", bytes(1)))
    refused(ErrorCode.INVALID_SETTING, missing)(storage.readAll("s3://nowhere/file"))
    refused(ErrorCode.INVALID_SETTING, missing)(listed("s3://nowhere/folder"))

    val unreachable = storageWith("s3.endpoint" -> closedEndpoint)
    refused(ErrorCode.STORE_UNAVAILABLE, closedEndpoint)(unreachable.readAll(newLocation()))
    refused(ErrorCode.STORE_UNAVAILABLE, closedEndpoint)(unreachable.write(newLocation(), bytes(1)))
  }

  test("a bad option is named") {
    def read(option: (String, String)) = storageWith(option).readAll(newLocation())

    refused(ErrorCode.INVALID_SETTING, "c.s3.endpoint", "http://")(
      read("s3.endpoint" -> "127.0.0.1:1")
    )
    refused(ErrorCode.INVALID_SETTING, "s3.path-style-access")(read("s3.path-style-access" -> "1"))
    refused(ErrorCode.INVALID_SETTING, "s3.secret-access-key")(read("s3.secret-access-key" -> ""))
    refused(ErrorCode.UNSUPPORTED, "s3.access-grants")(read("s3.access-grants.enabled" -> "true"))
    refused(ErrorCode.INVALID_SETTING, "bucket name")(storage.readAll("s3://127.0.0.1:1/file"))
    refused(ErrorCode.INVALID_SETTING, "empty")(storage.create(s"$root//file"))
  }

  private lazy val closedEndpoint = s"http://127.0.0.1:${Servers.freePort()}"
}
