package dev.serac.it.harness

import java.net.{InetAddress, InetSocketAddress}
import java.nio.charset.StandardCharsets.UTF_8
import java.util.Locale
import java.util.concurrent.{ConcurrentLinkedQueue, CountDownLatch, Executors}
import java.util.concurrent.atomic.AtomicInteger

import scala.jdk.CollectionConverters._
import scala.util.Using

import com.sun.net.httpserver.{HttpExchange, HttpServer}
import org.apache.http.HttpHost
import org.apache.http.entity.ByteArrayEntity
import org.apache.http.impl.client.HttpClients
import org.apache.http.message.BasicHttpEntityEnclosingRequest
import org.apache.http.util.EntityUtils

/** Stands before MinIO, to count requests and to make chosen ones stall or fail. */
final class S3Proxy(minioPort: Int) {
  import S3Proxy._

  private type Handler = (Request, () => Reply) => Option[Reply]

  @volatile private var handler: Handler = (_, forward) => Some(forward())
  @volatile private var recorders = List.empty[ConcurrentLinkedQueue[Request]]

  private val minio = new HttpHost("127.0.0.1", minioPort)
  private val client = HttpClients.custom
    .setMaxConnPerRoute(100)
    .setMaxConnTotal(100)
    .disableAutomaticRetries()
    .disableContentCompression()
    .build()
  private val threads = Executors.newCachedThreadPool()
  private val server = {
    sys.props("sun.net.httpserver.nodelay") = "true"
    HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress, 0), 0)
  }

  server.createContext("/", exchange => Using.resource(exchange)(serve))
  server.setExecutor(threads)
  server.start()
  Harness.onStop { () =>
    server.stop(0)
    threads.shutdownNow()
    client.close()
  }

  def port: Int = server.getAddress.getPort

  /** The requests that arrive while the body runs. */
  def requests(body: => Any): Seq[Request] = {
    val seen = new ConcurrentLinkedQueue[Request]
    recorders ::= seen
    try body
    finally recorders = recorders.filterNot(_ eq seen)
    seen.asScala.toSeq
  }

  /** Answers the first matching requests with an error of S3's, and does not pass them on. */
  def failing[T](times: Int, status: Int)(matches: Request => Boolean)(body: => T): T = {
    val code = Map(403 -> "AccessDenied", 503 -> "SlowDown").getOrElse(status, "InternalError")
    val error = s"<Error><Code>$code</Code><Message>From the proxy</Message></Error>"
    answering(times, status, error)(matches)(body)
  }

  /** Answers the first matching requests with this XML, and does not pass them on. */
  def answering[T](times: Int, status: Int, xml: String)(matches: Request => Boolean)(
      body: => T
  ): T =
    intercepting(times, matches, _ => Some(Reply(status, Nil, xml.getBytes(UTF_8))))(body)

  /** Passes the first matching requests on, and then hangs up instead of replying. */
  def losingReplies[T](times: Int)(matches: Request => Boolean)(body: => T): T =
    intercepting(times, matches, forward => { forward(); None })(body)

  /** Passes the first matching requests on, and then leaves their clients waiting. */
  def stalling[T](times: Int)(matches: Request => Boolean)(body: => T): T = {
    val over = new CountDownLatch(1)
    try intercepting(times, matches, forward => { forward(); over.await(); None })(body)
    finally over.countDown()
  }

  /** Sends half of the content of the first matching replies, and hangs up. */
  def cuttingReplies[T](times: Int)(matches: Request => Boolean)(body: => T): T =
    intercepting(times, matches, forward => Some(forward().copy(isCut = true)))(body)

  /** Shows each request to the observer before it is passed on. */
  def watching[T](observer: Request => Unit)(body: => T): T =
    intercepting(0, request => { observer(request); false }, _ => None)(body)

  private def intercepting[T](
      times: Int,
      matches: Request => Boolean,
      fault: (() => Reply) => Option[Reply]
  )(body: => T): T = {
    val left = new AtomicInteger(times)
    val before = handler
    handler = (request, forward) =>
      if (matches(request) && left.getAndDecrement() > 0) fault(forward)
      else before(request, forward)
    try body
    finally handler = before
  }

  private def serve(exchange: HttpExchange): Unit = {
    val uri = exchange.getRequestURI
    val headers = exchange.getRequestHeaders.asScala.toMap.map { case (name, values) =>
      name.toLowerCase(Locale.ROOT) -> values.asScala.mkString(",")
    }
    val request =
      Request(exchange.getRequestMethod, uri.getPath, Option(uri.getQuery).mkString)(headers)
    val content = exchange.getRequestBody.readAllBytes()
    recorders.foreach(_.add(request))
    for (reply <- handler(request, () => forward(request, uri.toString, content))) {
      for ((name, value) <- reply.headers) exchange.getResponseHeaders.add(name, value)
      val isEmpty = reply.content.isEmpty || request.method == "HEAD"
      exchange.sendResponseHeaders(reply.status, if (isEmpty) -1 else reply.content.length)
      val length = if (reply.isCut) reply.content.length / 2 else reply.content.length
      if (!isEmpty) exchange.getResponseBody.write(reply.content, 0, length)
      if (reply.isCut) {
        exchange.getResponseBody.flush()
        sys.error("The server hangs up on a handler that fails")
      }
    }
  }

  /** The Host header goes along unchanged, as the signature covers it. */
  private def forward(request: Request, target: String, content: Array[Byte]): Reply = {
    val onward = new BasicHttpEntityEnclosingRequest(request.method, target)
    for ((name, value) <- request.headers if !Framing(name) && name != "content-length") {
      onward.addHeader(name, value)
    }
    onward.setEntity(new ByteArrayEntity(content))
    Using.resource(client.execute(minio, onward)) { response =>
      val headers = response.getAllHeaders.toSeq
        .map(header => header.getName.toLowerCase(Locale.ROOT) -> header.getValue)
        .filterNot { case (name, _) => Framing(name) }
      val body = Option(response.getEntity).fold(Array.emptyByteArray)(EntityUtils.toByteArray)
      Reply(response.getStatusLine.getStatusCode, headers, body)
    }
  }
}

object S3Proxy {

  /** Path and query are decoded, and the names of headers are in lower case. */
  final case class Request(method: String, path: String, query: String)(
      val headers: Map[String, String]
  )

  private final case class Reply(
      status: Int,
      headers: Seq[(String, String)],
      content: Array[Byte],
      isCut: Boolean = false
  )

  private val Framing = Set("connection", "expect", "transfer-encoding")
}
