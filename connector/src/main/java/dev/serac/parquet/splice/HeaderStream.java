package dev.serac.parquet.splice;

import dev.serac.parquet.page.PageBytes;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Reads a page header, whose length shows only once it is parsed, without reading its page. */
final class HeaderStream extends InputStream {
  private static final int STEP_BYTES = 256;

  private final PageBytes chunk;
  private ByteBuffer window = ByteBuffer.allocate(0);
  private int position;

  HeaderStream(PageBytes chunk, int position) {
    this.chunk = chunk;
    this.position = position;
  }

  int position() {
    return position;
  }

  @Override
  public int read() {
    if (!fill()) {
      return -1;
    }
    position++;
    return window.get() & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    if (!fill()) {
      return -1;
    }
    int part = Math.min(length, window.remaining());
    window.get(into, offset, part);
    position += part;
    return part;
  }

  private boolean fill() {
    if (!window.hasRemaining()) {
      window = chunk.slice(position, Math.min(STEP_BYTES, chunk.length() - position)).read();
    }
    return window.hasRemaining();
  }
}
