package dev.serac.it.harness

import java.net.{InetAddress, ServerSocket, Socket}
import java.nio.charset.StandardCharsets.ISO_8859_1
import java.util.concurrent.ConcurrentLinkedQueue

import scala.jdk.CollectionConverters._
import scala.util.Try

/** Relays connections to a server on loopback, and shows each piece of them to a subclass. */
abstract class TcpProxy(serverPort: Int) extends AutoCloseable {
  private val loopback = InetAddress.getLoopbackAddress
  private val listener = new ServerSocket(0, 0, loopback)
  private val sockets = new ConcurrentLinkedQueue[Socket]

  /** What happens on one connection. Each method returns whether the piece is passed on. */
  protected trait Tap {
    def request(text: String): Boolean = true
    def reply(text: String): Boolean = true
  }

  protected def tap(): Tap

  inBackground {
    while (true) {
      val client = listener.accept()
      // A listener that is being closed may still let one in.
      if (listener.isClosed) client.close()
      val server = new Socket(loopback, serverPort)
      Seq(client, server).foreach(sockets.add)
      val watcher = tap()
      inBackground(relay(client, server, watcher.request))
      inBackground(relay(server, client, watcher.reply))
    }
  }

  def port: Int = listener.getLocalPort

  /** Only those that are open now: a client may connect again before the last one is closed. */
  def closeConnections(): Unit = sockets.asScala.toList.foreach(_.close())

  override def close(): Unit = {
    listener.close()
    closeConnections()
  }

  private def relay(from: Socket, to: Socket, passes: String => Boolean): Unit = {
    val buffer = new Array[Byte](1 << 16)
    to.setTcpNoDelay(true)
    for (length <- Iterator.continually(from.getInputStream.read(buffer)).takeWhile(_ >= 0)) {
      if (passes(new String(buffer, 0, length, ISO_8859_1))) {
        to.getOutputStream.write(buffer, 0, length)
      }
    }
  }

  /** Each loop ends with the exception of its closed socket. */
  private def inBackground(loop: => Any): Unit = {
    val thread = new Thread(() => Try(loop): Unit)
    thread.setDaemon(true)
    thread.start()
  }
}
