package dev.serac.catalog;

import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A bounded number of connections, opened on demand. Spark makes a catalog for each session and
 * never closes it, so the pool closes the connections that lie idle.
 */
public final class ConnectionPool<C> implements AutoCloseable {
  private static final Duration TRUSTED_FOR = Duration.ofSeconds(1);
  private static final Duration KEPT_FOR = Duration.ofSeconds(20);

  /** Where connections come from. */
  public interface Source<C> {
    C connect();

    /** Asked only of a connection that has lain idle for a while. */
    boolean isAlive(C connection);

    /** It does not fail. */
    void close(C connection);

    /** Whether the database lives and dies with its one connection. */
    default boolean isInMemory() {
      return false;
    }
  }

  public interface Work<C, T, E extends Exception> {
    T on(C connection) throws E;
  }

  private record Idle<C>(C connection, long sinceNanos) {
    boolean isOlderThan(Duration age) {
      return System.nanoTime() - sinceNanos > age.toNanos();
    }
  }

  private final Source<C> source;
  private final Semaphore permits;
  private final Deque<Idle<C>> idle = new ConcurrentLinkedDeque<>();
  private final AtomicBoolean sweepIsDue = new AtomicBoolean();

  public ConnectionPool(Source<C> source, int size) {
    this.source = source;
    this.permits = new Semaphore(source.isInMemory() ? 1 : size, true);
  }

  /**
   * Lends a connection, which is closed if the work fails. A failure of the source means that
   * nothing was sent.
   */
  public <T, E extends Exception> T use(Work<C, T, E> work) throws E {
    permits.acquireUninterruptibly();
    try {
      C connection = take();
      boolean reusable = source.isInMemory();
      try {
        T result = work.on(connection);
        reusable = true;
        return result;
      } finally {
        if (reusable) {
          giveBack(connection);
        } else {
          source.close(connection);
        }
      }
    } finally {
      permits.release();
    }
  }

  /** For after a connection was lost: whatever ended it has probably ended the others too. */
  public void closeIdle() {
    for (Idle<C> next = idle.poll(); next != null; next = idle.poll()) {
      source.close(next.connection());
    }
  }

  @Override
  public void close() {
    closeIdle();
  }

  private C take() {
    for (Idle<C> next = idle.poll(); next != null; next = idle.poll()) {
      if (!next.isOlderThan(TRUSTED_FOR) || source.isAlive(next.connection())) {
        return next.connection();
      }
      source.close(next.connection());
    }
    return source.connect();
  }

  private void giveBack(C connection) {
    idle.push(new Idle<>(connection, System.nanoTime()));
    scheduleSweep();
  }

  private void scheduleSweep() {
    if (!source.isInMemory() && !sweepIsDue.getAndSet(true)) {
      CompletableFuture.delayedExecutor(KEPT_FOR.toSeconds(), TimeUnit.SECONDS)
          .execute(this::sweep);
    }
  }

  private void sweep() {
    sweepIsDue.set(false);
    for (Idle<C> next : List.copyOf(idle)) {
      if (next.isOlderThan(KEPT_FOR) && idle.remove(next)) {
        source.close(next.connection());
      }
    }
    if (!idle.isEmpty()) {
      scheduleSweep();
    }
  }
}
