package dev.serac.catalog.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A bounded number of connections, opened on demand. Spark makes a catalog for each session and
 * never closes it, so the pool closes the connections that lie idle.
 */
final class ConnectionPool implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ConnectionPool.class);
  private static final Duration TRUSTED_FOR = Duration.ofSeconds(1);
  private static final Duration KEPT_FOR = Duration.ofSeconds(20);
  private static final int CHECK_TIMEOUT_SECONDS = 5;

  interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  private record Idle(Connection connection, long sinceNanos) {
    boolean isOlderThan(Duration age) {
      return System.nanoTime() - sinceNanos > age.toNanos();
    }
  }

  private final Endpoint endpoint;
  private final Semaphore permits;
  private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();
  private final AtomicBoolean sweepIsDue = new AtomicBoolean();

  ConnectionPool(Endpoint endpoint, int size) {
    this.endpoint = endpoint;
    this.permits = new Semaphore(endpoint.isInMemory() ? 1 : size, true);
  }

  /**
   * Lends a connection in auto-commit mode. Only the work throws {@link SQLException}, so any other
   * failure means that nothing was sent.
   */
  <T> T use(Work<T> work) throws SQLException {
    permits.acquireUninterruptibly();
    try {
      Connection connection = take();
      boolean reusable = endpoint.isInMemory();
      try {
        T result = work.on(connection);
        reusable = true;
        return result;
      } finally {
        if (reusable) {
          giveBack(connection);
        } else {
          closeQuietly(connection);
        }
      }
    } finally {
      permits.release();
    }
  }

  /** For after a connection was lost: whatever ended it has probably ended the others too. */
  void closeIdle() {
    for (Idle next = idle.poll(); next != null; next = idle.poll()) {
      closeQuietly(next.connection());
    }
  }

  @Override
  public void close() {
    closeIdle();
  }

  private Connection take() {
    for (Idle next = idle.poll(); next != null; next = idle.poll()) {
      if (!next.isOlderThan(TRUSTED_FOR) || isAlive(next.connection())) {
        return next.connection();
      }
      closeQuietly(next.connection());
    }
    return endpoint.connect();
  }

  private void giveBack(Connection connection) {
    idle.push(new Idle(connection, System.nanoTime()));
    scheduleSweep();
  }

  private void scheduleSweep() {
    if (!endpoint.isInMemory() && !sweepIsDue.getAndSet(true)) {
      CompletableFuture.delayedExecutor(KEPT_FOR.toSeconds(), TimeUnit.SECONDS)
          .execute(this::sweep);
    }
  }

  private void sweep() {
    sweepIsDue.set(false);
    for (Idle next : List.copyOf(idle)) {
      if (next.isOlderThan(KEPT_FOR) && idle.remove(next)) {
        closeQuietly(next.connection());
      }
    }
    if (!idle.isEmpty()) {
      scheduleSweep();
    }
  }

  private static boolean isAlive(Connection connection) {
    try {
      return connection.isValid(CHECK_TIMEOUT_SECONDS);
    } catch (SQLException e) {
      return false;
    }
  }

  private void closeQuietly(Connection connection) {
    try {
      connection.close();
    } catch (SQLException e) {
      LOG.debug("Could not close a connection to {}", endpoint, endpoint.withoutSecrets(e));
    }
  }
}
