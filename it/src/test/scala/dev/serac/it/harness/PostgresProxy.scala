package dev.serac.it.harness

import java.net.{InetAddress, ServerSocket, Socket}
import java.nio.charset.StandardCharsets.ISO_8859_1
import java.util.concurrent.ConcurrentLinkedQueue
import java.util.concurrent.atomic.{AtomicBoolean, AtomicInteger}

import scala.util.Try

/** Relays connections to a PostgreSQL server on loopback, and breaks them on request. */
final class PostgresProxy(serverPort: Int) extends AutoCloseable {
  private val loopback = InetAddress.getLoopbackAddress
  private val listener = new ServerSocket(0, 0, loopback)
  private val sockets = new ConcurrentLinkedQueue[Socket]
  private val armed = new AtomicBoolean
  private val lost = new AtomicInteger
  @volatile private var stopAfterLoss = false

  inBackground {
    while (true) {
      val client = listener.accept()
      val server = new Socket(loopback, serverPort)
      Seq(client, server).foreach(sockets.add)
      inBackground(client.getInputStream.transferTo(server.getOutputStream))
      inBackground(relayReplies(server, client))
    }
  }

  def port: Int = listener.getLocalPort
  def lostReplies: Int = lost.get

  /** The update is committed, but its client only sees the connection end. */
  def loseReplyToNextUpdate(thenStop: Boolean): Unit = {
    stopAfterLoss = thenStop
    armed.set(true)
  }

  def closeConnections(): Unit = sockets.forEach(_.close())

  override def close(): Unit = {
    listener.close()
    closeConnections()
  }

  private def relayReplies(server: Socket, client: Socket): Unit = {
    val buffer = new Array[Byte](1 << 16)
    for (length <- Iterator.continually(server.getInputStream.read(buffer)).takeWhile(_ >= 0)) {
      val updated = new String(buffer, 0, length, ISO_8859_1).contains("UPDATE 1")
      if (updated && armed.getAndSet(false)) {
        lost.incrementAndGet()
        if (stopAfterLoss) close() else closeConnections()
      } else client.getOutputStream.write(buffer, 0, length)
    }
  }

  /** Each loop ends with the exception of its closed socket. */
  private def inBackground(loop: => Any): Unit = {
    val thread = new Thread(() => Try(loop): Unit)
    thread.setDaemon(true)
    thread.start()
  }
}
