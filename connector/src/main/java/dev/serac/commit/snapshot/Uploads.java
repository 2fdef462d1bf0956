package dev.serac.commit.snapshot;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Stores a snapshot's files side by side, so that together they cost one round trip. */
final class Uploads implements AutoCloseable {
  private static final int MAX_THREADS = 16;

  /** With every thread busy the caller stores its file itself, which bounds the bytes in flight. */
  private static final Executor THREADS =
      new ThreadPoolExecutor(
          0,
          MAX_THREADS,
          1,
          TimeUnit.MINUTES,
          new SynchronousQueue<>(),
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("serac-commit-%d").build(),
          new ThreadPoolExecutor.CallerRunsPolicy());

  private final Queue<CompletableFuture<Void>> started = new ConcurrentLinkedQueue<>();

  void start(Runnable upload) {
    started.add(CompletableFuture.runAsync(upload, THREADS));
  }

  /** Waits for all, even after one has failed, so that no file appears after the clean-up. */
  void await() {
    try {
      CompletableFuture.allOf(started.toArray(CompletableFuture[]::new)).join();
    } catch (CompletionException failure) {
      if (failure.getCause() != null) {
        Throwables.throwIfUnchecked(failure.getCause());
      }
      throw failure;
    } finally {
      started.clear();
    }
  }

  @Override
  public void close() {
    await();
  }
}
