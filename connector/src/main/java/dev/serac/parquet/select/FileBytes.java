package dev.serac.parquet.select;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.serac.storage.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * One task's way to the bytes of a file. A local file is read when and where asked. Of a remote
 * one, the ranges that were announced are fetched in the background, in few requests.
 */
final class FileBytes implements AutoCloseable {
  /** A remote file of this size costs one request, whatever is read of it. */
  private static final int SMALL_FILE_BYTES = 2 << 20;

  private static final int HEADER_READ_BYTES = 512;
  private static final ExecutorService FETCHERS =
      Executors.newFixedThreadPool(
          Math.max(16, 4 * Runtime.getRuntime().availableProcessors()),
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("serac-fetch-%d").build());

  private record Block(ByteRange range, Future<byte[]> bytes) {}

  private final InputFile file;
  private final NavigableMap<Long, Block> blocksByStart = new TreeMap<>();
  private long bytesRead;

  FileBytes(InputFile file) {
    this.file = file;
  }

  InputFile input() {
    return file;
  }

  long length() {
    return file.length();
  }

  boolean isRemote() {
    return file.isRemote();
  }

  long bytesRead() {
    return bytesRead;
  }

  /** Announces ranges that will be read soon. They stay in memory until they are released. */
  void prefetch(List<ByteRange> ranges) {
    if (!file.isRemote() || ranges.isEmpty()) {
      return;
    }
    List<ByteRange> wanted =
        length() <= SMALL_FILE_BYTES ? List.of(new ByteRange(0, length())) : ranges;
    for (ByteRange request : missing(ByteRange.coalesce(missing(wanted)))) {
      Future<byte[]> bytes =
          FETCHERS.submit(() -> file.read(request.start(), (int) request.length()));
      blocksByStart.put(request.start(), new Block(request, bytes));
      bytesRead += request.length();
    }
  }

  /** Forgets what lies wholly before an offset. */
  void releaseBefore(long offset) {
    blocksByStart
        .headMap(offset)
        .values()
        .removeIf(
            block -> {
              boolean passed = block.range.end() <= offset;
              if (passed) {
                block.bytes.cancel(false);
              }
              return passed;
            });
  }

  byte[] read(long position, int length) throws IOException {
    checkInFile(position, length);
    byte[] bytes = new byte[length];
    read(position, bytes, length);
    return bytes;
  }

  void read(long position, byte[] into, int length) throws IOException {
    checkInFile(position, length);
    prefetch(List.of(new ByteRange(position, position + length)));
    for (int done = 0; done < length; ) {
      Block block = blockAt(position + done);
      int part = length - done;
      if (block == null) {
        file.read(position + done, into, done, part);
        bytesRead += part;
      } else {
        int from = (int) (position + done - block.range.start());
        part = (int) Math.min(part, block.range.length() - from);
        System.arraycopy(await(block), from, into, done, part);
      }
      done += part;
    }
  }

  /** Refuses a length from a damaged header before anybody allocates it. */
  void checkInFile(long position, long length) throws IOException {
    if (position < 0 || length < 0 || position + length > length()) {
      throw new EOFException(
          "it refers to " + length + " bytes at " + position + " but has only " + length());
    }
  }

  /** Reads a header, whose length shows only once it is parsed. */
  Cursor cursor(long position) {
    return new Cursor(position);
  }

  @Override
  public void close() {
    releaseBefore(Long.MAX_VALUE);
    file.close();
  }

  private @Nullable Block blockAt(long position) {
    Map.Entry<Long, Block> entry = blocksByStart.floorEntry(position);
    return entry != null && position < entry.getValue().range.end() ? entry.getValue() : null;
  }

  private List<ByteRange> missing(List<ByteRange> ranges) {
    List<ByteRange> missing = new ArrayList<>();
    for (ByteRange range : ranges) {
      long end = Math.min(range.end(), length());
      for (long position = range.start(); position < end; ) {
        Block block = blockAt(position);
        if (block != null) {
          position = block.range.end();
        } else {
          Long next = blocksByStart.higherKey(position);
          long gapEnd = next == null ? end : Math.min(next, end);
          missing.add(new ByteRange(position, gapEnd));
          position = gapEnd;
        }
      }
    }
    return missing;
  }

  private static byte[] await(Block block) throws IOException {
    try {
      return block.bytes.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the task was stopped");
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      Throwables.throwIfUnchecked(cause);
      throw new IOException(cause);
    }
  }

  final class Cursor extends InputStream {
    private final byte[] window = new byte[HEADER_READ_BYTES];
    private long windowStart;
    private int windowLength;
    private int next;

    private Cursor(long position) {
      this.windowStart = position;
    }

    long position() {
      return windowStart + next;
    }

    @Override
    public int read() throws IOException {
      return fill() ? window[next++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      if (!fill()) {
        return -1;
      }
      int part = Math.min(length, windowLength - next);
      System.arraycopy(window, next, into, offset, part);
      next += part;
      return part;
    }

    private boolean fill() throws IOException {
      if (next == windowLength) {
        windowStart += windowLength;
        next = 0;
        // Reading ahead past the end of a block would cost a request.
        Block block = blockAt(windowStart);
        long limit = block == null ? length() : block.range.end();
        windowLength = (int) Math.max(0, Math.min(window.length, limit - windowStart));
        FileBytes.this.read(windowStart, window, windowLength);
      }
      return next < windowLength;
    }
  }
}
