package dev.serac.storage;

import java.io.OutputStream;

/** A file being written. It is whole and durable once {@link #close} has returned. */
public abstract class OutputFile extends OutputStream {
  private static final int COPY_BYTES = 8 << 20;

  public abstract String location();

  /** The bytes written so far; after {@link #close}, the file's length. */
  public abstract long position();

  @Override
  public abstract void write(int oneByte);

  @Override
  public abstract void write(byte[] bytes, int offset, int length);

  /** Appends a range of another file. */
  public void copy(InputFile source, long position, long length) {
    byte[] buffer = new byte[(int) Math.min(length, COPY_BYTES)];
    for (long done = 0; done < length; done += buffer.length) {
      int part = (int) Math.min(buffer.length, length - done);
      source.read(position + done, buffer, 0, part);
      write(buffer, 0, part);
    }
  }

  /** Closing a second time does nothing. */
  @Override
  public abstract void close();

  /** Gives the file up and leaves nothing of it behind. Never throws. */
  public abstract void abort();
}
