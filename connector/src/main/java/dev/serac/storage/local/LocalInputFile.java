package dev.serac.storage.local;

import dev.serac.storage.InputFile;
import dev.serac.storage.Locations;
import dev.serac.storage.StorageErrors;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A local file, opened at its first read. */
final class LocalInputFile implements InputFile {
  /** The JDK passes heap bytes through a native buffer of their size, which each thread keeps. */
  static final int STEP_BYTES = 256 << 10;

  private final String location;
  private final long length;
  private @Nullable FileChannel channel;

  LocalInputFile(String location, long length) {
    this.location = location;
    this.length = length;
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public boolean isRemote() {
    return false;
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) {
    StorageErrors.checkRange(location, position, length);
    try {
      FileChannel file = channel();
      for (int done = 0; done < length; ) {
        ByteBuffer step = ByteBuffer.wrap(into, offset + done, Math.min(STEP_BYTES, length - done));
        int read = file.read(step, position + done);
        if (read < 0) {
          throw new EOFException();
        }
        done += read;
      }
    } catch (IOException failure) {
      throw StorageErrors.readFailed(location, position, length, failure);
    }
  }

  /** Has the kernel append a range to another file. Other failures than ours are the target's. */
  void transferTo(long position, long length, FileChannel target) throws IOException {
    StorageErrors.checkRange(location, position, length);
    FileChannel file;
    try {
      file = channel();
    } catch (IOException failure) {
      throw StorageErrors.failed("read", location, failure);
    }
    for (long done = 0; done < length; ) {
      long moved = file.transferTo(position + done, length - done, target);
      if (moved == 0) {
        throw StorageErrors.readFailed(location, position, length, new EOFException());
      }
      done += moved;
    }
  }

  @Override
  public synchronized void close() {
    IOUtils.closeQuietly(channel);
  }

  private synchronized FileChannel channel() throws IOException {
    if (channel == null) {
      channel = FileChannel.open(Locations.localPath(location));
    }
    return channel;
  }
}
