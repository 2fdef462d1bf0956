package dev.serac.storage.hadoop;

import dev.serac.storage.InputFile;
import dev.serac.storage.StorageErrors;

/** A file of which every read is a request. */
public abstract class RemoteInputFile implements InputFile {
  private final String location;
  private final long length;

  protected RemoteInputFile(String location, long length) {
    this.location = location;
    this.length = length;
  }

  /** Reads a range that is not empty. */
  protected abstract void fetch(long position, byte[] into, int offset, int length);

  @Override
  public final String location() {
    return location;
  }

  @Override
  public final long length() {
    return length;
  }

  @Override
  public final boolean isRemote() {
    return true;
  }

  @Override
  public final void read(long position, byte[] into, int offset, int length) {
    StorageErrors.checkRange(location, position, length);
    if (length > 0) {
      fetch(position, into, offset, length);
    }
  }
}
