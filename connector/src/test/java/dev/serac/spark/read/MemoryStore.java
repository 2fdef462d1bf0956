package dev.serac.spark.read;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.storage.InputFile;
import dev.serac.storage.OutputFile;
import dev.serac.storage.Storage;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Files in memory, which pass for local or for remote ones, and a count of the reads. */
final class MemoryStore implements Storage {
  final Map<String, byte[]> files = new ConcurrentHashMap<>();
  final AtomicInteger requests = new AtomicInteger();
  boolean remote;
  boolean down;

  @Override
  public byte[] readAll(String location) {
    requests.incrementAndGet();
    if (down) {
      throw new SeracException(ErrorCode.STORE_UNAVAILABLE, "The store does not answer.");
    }
    if (!files.containsKey(location)) {
      throw new SeracException(ErrorCode.FILE_NOT_FOUND, "No file " + location);
    }
    return files.get(location);
  }

  @Override
  public InputFile open(String location, long lengthBytes) {
    return new InputFile() {
      @Override
      public String location() {
        return location;
      }

      @Override
      public long length() {
        return lengthBytes;
      }

      @Override
      public boolean isRemote() {
        return remote;
      }

      @Override
      public void read(long position, byte[] into, int offset, int length) {
        byte[] bytes = readAll(location);
        if (position + length > bytes.length) {
          throw new SeracException(ErrorCode.FILE_DAMAGED, location + " is cut short");
        }
        System.arraycopy(bytes, (int) position, into, offset, length);
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public long length(String location) {
    return readAll(location).length;
  }

  @Override
  public OutputFile create(String location) {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<String> delete(Collection<String> locations) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void list(String folder, Consumer<Entry> visitor) {
    throw new UnsupportedOperationException();
  }
}
