package dev.serac.scan;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Keeps the values used last, within a share of the heap. They must never go stale. */
final class ByteBudgetCache<K, V> {
  private static final long MAX_BUDGET_BYTES = 1L << 30;

  private final long budgetBytes;
  private final Cache<K, V> cache;

  ByteBudgetCache(int shareOfHeap, ToLongFunction<V> bytesOf) {
    this.budgetBytes = Math.min(MAX_BUDGET_BYTES, Runtime.getRuntime().maxMemory() / shareOfHeap);
    this.cache =
        CacheBuilder.newBuilder()
            // Guava would split the budget between segments, and drop any value larger than one.
            .concurrencyLevel(1)
            .maximumWeight(budgetBytes)
            .<K, V>weigher((unused, value) -> Ints.saturatedCast(bytesOf.applyAsLong(value)))
            .build();
  }

  boolean hasRoomFor(long bytes) {
    return bytes < budgetBytes;
  }

  @Nullable V peek(K key) {
    return cache.getIfPresent(key);
  }

  void put(K key, V value) {
    cache.put(key, value);
  }

  void clear() {
    cache.invalidateAll();
  }

  /** Two threads may both load a value; neither waits for the other. */
  V get(K key, Supplier<V> load) {
    V value = cache.getIfPresent(key);
    if (value == null) {
      value = load.get();
      cache.put(key, value);
    }
    return value;
  }
}
