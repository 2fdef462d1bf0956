package dev.serac.it.harness

import java.util.concurrent.{ConcurrentHashMap, ConcurrentLinkedQueue}

import scala.jdk.CollectionConverters._

/** Stands before a metastore. A message of its protocol starts with the name of its call. */
final class ThriftProxy(serverPort: Int) extends TcpProxy(serverPort) {
  private val Message = "(?s)\u0080\u0001...\u0000\u0000.([a-z_]+)\u0000.*".r
  private val onRequest = new ConcurrentHashMap[String, () => Boolean]
  private val onReply = new ConcurrentHashMap[String, () => Boolean]
  private val seen = new ConcurrentLinkedQueue[String]

  def calls: Seq[String] = seen.asScala.toSeq

  /** Holds the next such call back while the action runs. */
  def before(call: String)(action: => Any): Unit = onRequest.put(call, () => { action; true })

  def loseRequest(call: String): Unit = onRequest.put(call, () => { closeConnections(); false })

  def loseReply(call: String, thenStop: Boolean = false): Unit =
    onReply.put(call, () => { if (thenStop) close() else closeConnections(); false })

  /** Whether all that was planned has happened. */
  def isDone: Boolean = onRequest.isEmpty && onReply.isEmpty

  override protected def tap(): Tap = new Tap {
    override def request(text: String): Boolean = callOf(text).forall { call =>
      seen.add(call)
      Option(onRequest.remove(call)).forall(_())
    }

    override def reply(text: String): Boolean =
      callOf(text).flatMap(call => Option(onReply.remove(call))).forall(_())
  }

  private def callOf(text: String) = Some(text).collect { case Message(call) => call }
}
