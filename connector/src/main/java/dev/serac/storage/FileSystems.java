package dev.serac.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * This JVM's clients of one kind of store. Hadoop's own cache is of no use here: it would hand one
 * catalog the credentials of another.
 */
final class FileSystems<T> {
  private record Key(StoreSettings settings, String root, UserGroupInformation user) {}

  private final Map<Key, T> open = new ConcurrentHashMap<>();

  T get(StoreSettings settings, String root, IOSupplier<T> connect) throws IOException {
    Key key = new Key(settings, root, UserGroupInformation.getCurrentUser());
    try {
      return open.computeIfAbsent(key, unused -> connect.asSupplier().get());
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }
}
