package dev.serac.parquet.select;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Footers, page indexes and bloom filters of immutable files, shared by the tasks of a JVM. */
final class MetadataCache {
  private static final long BUDGET_BYTES =
      Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 32);

  /** Parsed Thrift takes about this many times its stored size on the heap. */
  static final int PARSED_GROWTH = 8;

  /** Two stores may hold different files under one location, so the table is part of the name. */
  record FileId(String table, String location, long recordedLength) {}

  interface Loader<T> {
    Sized<T> load() throws IOException;
  }

  record Sized<T>(T value, long heapBytes) {}

  private record Key(FileId file, long offset) {}

  private static final Cache<Key, Sized<?>> ENTRIES =
      CacheBuilder.newBuilder()
          .concurrencyLevel(2)
          .maximumWeight(BUDGET_BYTES)
          .<Key, Sized<?>>weigher(
              (key, entry) -> (int) Math.min(Integer.MAX_VALUE, entry.heapBytes + 256))
          .build();

  private MetadataCache() {}

  static <T> @Nullable T find(FileId file, long offset, Class<T> type) {
    Sized<?> entry = ENTRIES.getIfPresent(new Key(file, offset));
    return entry == null ? null : type.cast(entry.value);
  }

  /** What lies at an offset of a file. Tasks that race for it each load it: none waits. */
  static <T> T get(FileId file, long offset, Class<T> type, Loader<T> loader) throws IOException {
    T known = find(file, offset, type);
    if (known != null) {
      return known;
    }
    Sized<T> loaded = loader.load();
    ENTRIES.put(new Key(file, offset), loaded);
    return loaded.value;
  }
}
