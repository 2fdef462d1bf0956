package dev.serac.storage.hadoop;

import dev.serac.storage.OutputFile;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;

/** A new file behind one of Hadoop's streams. */
public abstract class StreamOutputFile extends OutputFile {
  private final String location;
  private final FSDataOutputStream stream;
  private long position;
  private boolean closed;
  private boolean aborted;

  protected StreamOutputFile(String location, FSDataOutputStream stream) {
    this.location = location;
    this.stream = stream;
  }

  protected abstract RuntimeException explain(IOException failure);

  /** Removes what was written, whether or not the stream is closed, and nobody else's file. */
  protected abstract void discard(FSDataOutputStream stream);

  protected void finish(FSDataOutputStream stream) throws IOException {
    stream.close();
  }

  @Override
  public final String location() {
    return location;
  }

  @Override
  public final long position() {
    return position;
  }

  @Override
  public final void write(int oneByte) {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public final void write(byte[] bytes, int offset, int length) {
    try {
      stream.write(bytes, offset, length);
      position += length;
    } catch (IOException failure) {
      throw explain(failure);
    }
  }

  @Override
  public final void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      finish(stream);
    } catch (IOException failure) {
      abort();
      throw explain(failure);
    }
  }

  @Override
  public final void abort() {
    if (!aborted) {
      aborted = true;
      closed = true;
      discard(stream);
    }
  }
}
