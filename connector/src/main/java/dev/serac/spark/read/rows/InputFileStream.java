package dev.serac.spark.read.rows;

import dev.serac.spark.read.file.FileRead;
import dev.serac.spark.read.file.ReadCounters;
import dev.serac.spark.read.file.ReadCounters.Counter;
import dev.serac.storage.InputFile;
import org.apache.hadoop.fs.FSInputStream;

/** A file as the stream that the libraries read. Each read is one read of the file. */
public final class InputFileStream extends FSInputStream {
  private final InputFile file;
  private final ReadCounters counters;
  private long position;

  public InputFileStream(FileRead read) {
    this(read.open(), read.counters());
  }

  public InputFileStream(InputFile file, ReadCounters counters) {
    this.file = file;
    this.counters = counters;
  }

  public boolean isRemote() {
    return file.isRemote();
  }

  /** Closes the file, which {@link #close} does not: ORC may close a stream and open it again. */
  public void release() {
    file.close();
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    int read = read(position, into, offset, length);
    position += Math.max(read, 0);
    return read;
  }

  @Override
  public int read(long from, byte[] into, int offset, int length) {
    if (from >= file.length()) {
      return length == 0 ? 0 : -1;
    }
    int available = (int) Math.min(length, file.length() - from);
    file.read(from, into, offset, available);
    counters.add(Counter.BYTES_READ, available);
    return available;
  }

  @Override
  public void seek(long newPosition) {
    position = newPosition;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public boolean seekToNewSource(long newPosition) {
    return false;
  }
}
