package dev.serac.scan;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Spreads reads over a shared pool. The caller works too, so a busy pool never holds it up. */
public final class ParallelReads {
  /** Sized for the latency of an object store, not for the cores. */
  static final int MAX_THREADS = 32;

  private static final ExecutorService POOL = newPool();

  private ParallelReads() {}

  /** The results in order, or the first failure. No read is still running when this returns. */
  public static <S, T> List<T> map(List<S> inputs, int threads, Function<S, T> read) {
    if (threads <= 1) {
      return inputs.stream().map(read).toList();
    }
    AtomicReferenceArray<T> results = new AtomicReferenceArray<>(inputs.size());
    AtomicReference<Throwable> failure = new AtomicReference<>();
    AtomicInteger next = new AtomicInteger();
    CountDownLatch done = new CountDownLatch(inputs.size());
    Runnable work =
        () -> {
          for (int i = next.getAndIncrement(); i < inputs.size(); i = next.getAndIncrement()) {
            try {
              if (failure.get() == null) {
                results.set(i, read.apply(inputs.get(i)));
              }
            } catch (RuntimeException | Error e) {
              failure.compareAndSet(null, e);
            } finally {
              done.countDown();
            }
          }
        };
    for (int helper = 1; helper < threads; helper++) {
      POOL.execute(work);
    }
    work.run();
    Uninterruptibles.awaitUninterruptibly(done);
    Throwable failed = failure.get();
    if (failed != null) {
      Throwables.throwIfUnchecked(failed);
    }
    return IntStream.range(0, inputs.size()).mapToObj(results::get).toList();
  }

  private static ExecutorService newPool() {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            MAX_THREADS,
            MAX_THREADS,
            30,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new ThreadFactoryBuilder().setDaemon(true).setNameFormat("serac-planning-%d").build());
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }
}
