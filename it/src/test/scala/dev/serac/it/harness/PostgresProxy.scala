package dev.serac.it.harness

import java.util.concurrent.atomic.{AtomicBoolean, AtomicInteger}

/** Stands before PostgreSQL, and breaks connections on request. */
final class PostgresProxy(serverPort: Int) extends TcpProxy(serverPort) {
  private val armed = new AtomicBoolean
  private val lost = new AtomicInteger
  @volatile private var stopAfterLoss = false

  def lostReplies: Int = lost.get

  /** The update is committed, but its client only sees the connection end. */
  def loseReplyToNextUpdate(thenStop: Boolean): Unit = {
    stopAfterLoss = thenStop
    armed.set(true)
  }

  override protected def tap(): Tap = new Tap {
    override def reply(text: String): Boolean = {
      val loses = text.contains("UPDATE 1") && armed.getAndSet(false)
      if (loses) {
        lost.incrementAndGet()
        if (stopAfterLoss) close() else closeConnections()
      }
      !loses
    }
  }
}
