package dev.serac.storage.hadoop;

import dev.serac.storage.StoreSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * This JVM's clients of one kind of store. Hadoop's own cache is of no use here: it would hand one
 * catalog the credentials of another.
 */
public final class FileSystems<T> {
  private record Key(StoreSettings settings, String root, UserGroupInformation user) {}

  private record Client<T>(T client, long usedNanos) {}

  private final Map<Key, Client<T>> open = new ConcurrentHashMap<>();
  private final long keptIdleNanos;

  /** Keeps every client. */
  public FileSystems() {
    this.keptIdleNanos = Long.MAX_VALUE;
  }

  /** For clients that close themselves once nothing refers to them. */
  public FileSystems(Duration keptIdle) {
    this.keptIdleNanos = keptIdle.toNanos();
  }

  public T get(StoreSettings settings, String root, IOSupplier<T> connect) throws IOException {
    Key key = new Key(settings, root, UserGroupInformation.getCurrentUser());
    long now = System.nanoTime();
    if (!open.containsKey(key)) {
      // Each new set of credentials brings a new client, and most often ends the use of an old one.
      open.values().removeIf(known -> now - known.usedNanos() >= keptIdleNanos);
    }
    try {
      return open.compute(
              key,
              (unused, known) ->
                  new Client<>(known == null ? connect.asSupplier().get() : known.client(), now))
          .client();
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }
}
