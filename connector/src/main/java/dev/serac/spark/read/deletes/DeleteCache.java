package dev.serac.spark.read.deletes;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.UncheckedExecutionException;
import java.io.Serializable;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Parsed delete files, which the tasks of one executor share, and the limits of that cache. It
 * starts afresh when a task brings other limits.
 */
public record DeleteCache(
    boolean enabled, long timeoutMinutes, long maxEntryBytes, long maxTotalBytes)
    implements Serializable {
  private record Shared(DeleteCache limits, Cache<Object, Entry> entries) {}

  private record Entry(Object value, long bytes) {}

  private static @Nullable Shared shared;

  boolean admits(long bytes) {
    return enabled && bytes <= Math.min(maxEntryBytes, maxTotalBytes);
  }

  /** Loads a value once, however many tasks ask at a time. Nobody may change it. */
  @SuppressWarnings("unchecked")
  <T> T get(Object key, long bytes, Supplier<T> loader) {
    if (!admits(bytes)) {
      return loader.get();
    }
    try {
      return (T) entries(this).get(key, () -> new Entry(loader.get(), bytes)).value;
    } catch (ExecutionException | UncheckedExecutionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
      throw new IllegalStateException(e);
    }
  }

  private static synchronized Cache<Object, Entry> entries(DeleteCache limits) {
    if (shared == null || !shared.limits.equals(limits)) {
      shared =
          new Shared(
              limits,
              CacheBuilder.newBuilder()
                  // Each segment gets a share of the budget, which one entry may need in full.
                  .concurrencyLevel(1)
                  .expireAfterAccess(limits.timeoutMinutes, TimeUnit.MINUTES)
                  .maximumWeight(limits.maxTotalBytes)
                  .<Object, Entry>weigher(
                      (key, e) -> (int) Math.min(Integer.MAX_VALUE, e.bytes + 512))
                  .build());
    }
    return shared.entries;
  }
}
