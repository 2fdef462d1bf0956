package dev.serac.it.harness

import java.util.concurrent.atomic.{AtomicBoolean, AtomicInteger}

/** Stands before PostgreSQL, and breaks connections on request. */
final class PostgresProxy(serverPort: Int) extends TcpProxy(serverPort) {
  private val ReadyOutsideTransaction = "Z\u0000\u0000\u0000\u0005I"

  private val armed = new AtomicBoolean
  private val lost = new AtomicInteger
  @volatile private var stopAfterLoss = false

  def lostReplies: Int = lost.get

  /** The next change of rows is committed, but its client only sees the connection end. */
  def loseReplyToNextChange(thenStop: Boolean): Unit = {
    stopAfterLoss = thenStop
    armed.set(true)
  }

  override protected def tap(): Tap = new Tap {
    private var changed = false

    override def reply(text: String): Boolean = {
      changed |= Seq("INSERT 0 ", "UPDATE ", "DELETE ").exists(text.contains)
      val committed = changed && text.endsWith(ReadyOutsideTransaction)
      changed &= !committed
      val loses = committed && armed.getAndSet(false)
      if (loses) {
        lost.incrementAndGet()
        if (stopAfterLoss) close() else closeConnections()
      }
      !loses
    }
  }
}
