package dev.serac.commit.simulation;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.storage.InputFile;
import dev.serac.storage.OutputFile;
import dev.serac.storage.Storage;
import java.io.ByteArrayOutputStream;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Files in memory. A request may fail before or after it has had its effect. */
@SuppressWarnings("serial")
final class FaultyStorage implements Storage {
  private static final int PAUSE_PERCENT = 4;

  private final Map<String, byte[]> files = new ConcurrentHashMap<>();
  private final World world;

  FaultyStorage(World world) {
    this.world = world;
  }

  boolean has(String location) {
    return files.containsKey(location);
  }

  @Override
  public byte[] readAll(String location) {
    if (!isManifest(location)) {
      world.pause(PAUSE_PERCENT);
    }
    mayFail(location, "a read fails");
    byte[] content = files.get(location);
    if (content == null) {
      throw new SeracException(ErrorCode.FILE_NOT_FOUND, location + " is missing.");
    }
    return content;
  }

  /** Nobody else knows of a new file, so nothing is gained by a pause here. */
  @Override
  public void write(String location, byte[] content) {
    if (!isManifest(location)) {
      mayFail(location, "a write fails");
    }
    if (files.putIfAbsent(location, content) != null) {
      throw new AssertionError(location + " was written twice");
    }
    mayFail(location, "the reply to a write is lost");
  }

  @Override
  public List<String> delete(Collection<String> locations) {
    world.pause(PAUSE_PERCENT);
    if (world.strikes(1, "a delete fails")) {
      return List.copyOf(locations);
    }
    locations.forEach(files::remove);
    return world.strikes(1, "the reply to a delete is lost") ? List.copyOf(locations) : List.of();
  }

  @Override
  public long length(String location) {
    return readAll(location).length;
  }

  @Override
  public void list(String folder, Consumer<Entry> visitor) {
    throw new AssertionError("Nothing here has a reason to list " + folder);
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
        return false;
      }

      @Override
      public void read(long position, byte[] into, int offset, int length) {
        System.arraycopy(readAll(location), (int) position, into, offset, length);
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public OutputFile create(String location) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    return new OutputFile() {
      @Override
      public String location() {
        return location;
      }

      @Override
      public long position() {
        return content.size();
      }

      @Override
      public void write(int oneByte) {
        content.write(oneByte);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        content.write(bytes, offset, length);
      }

      @Override
      public void close() {
        FaultyStorage.this.write(location, content.toByteArray());
      }

      @Override
      public void abort() {
        files.remove(location);
      }
    };
  }

  private void mayFail(String location, String fault) {
    if (!isManifest(location)) {
      world.mayFail(ErrorCode.STORE_UNAVAILABLE, fault);
    } else if (world.manifestsFail()) {
      throw new SeracException(ErrorCode.STORE_UNAVAILABLE, fault);
    }
  }

  private static boolean isManifest(String location) {
    return location.endsWith(".avro") && !location.contains("/snap-");
  }
}
