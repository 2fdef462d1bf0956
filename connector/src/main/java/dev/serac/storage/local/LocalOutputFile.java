package dev.serac.storage.local;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.serac.storage.InputFile;
import dev.serac.storage.Locations;
import dev.serac.storage.OutputFile;
import dev.serac.storage.StorageErrors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.SystemUtils;

/**
 * A new local file. Closing syncs it and the folders that lead to it, so a crash cannot lose it.
 */
final class LocalOutputFile extends OutputFile {
  /** Small, because a task may have a file open for each of thousands of partitions. */
  private static final int BUFFER_BYTES = 16 << 10;

  /** A large file goes to the disk while it is written, so that closing has little to wait for. */
  private static final long SYNC_AHEAD_BYTES = 8 << 20;

  private static final ExecutorService SYNCS =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("serac-sync-%d").build());

  private final String location;
  private final Path path;
  private final List<Path> changedFolders = new ArrayList<>();
  private final FileChannel channel;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
  private long position;
  private long syncedAhead;
  private Future<?> syncAhead = CompletableFuture.completedFuture(null);
  private boolean closed;
  private boolean aborted;

  LocalOutputFile(String location) throws IOException {
    this.location = location;
    this.path = Locations.localPath(location);
    for (Path folder = path.getParent(); folder != null; folder = folder.getParent()) {
      changedFolders.add(folder);
      if (Files.isDirectory(folder)) {
        break;
      }
    }
    try {
      if (changedFolders.size() > 1) {
        Files.createDirectories(changedFolders.get(0));
      }
    } catch (FileAlreadyExistsException inTheWay) {
      throw new NotDirectoryException(inTheWay.getFile());
    }
    this.channel = FileChannel.open(path, CREATE_NEW, WRITE);
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public void write(int oneByte) {
    makeRoom(1);
    buffer.put((byte) oneByte);
    position++;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    makeRoom(length);
    if (length <= buffer.remaining()) {
      buffer.put(bytes, offset, length);
    } else {
      for (int done = 0; done < length; ) {
        int step = Math.min(LocalInputFile.STEP_BYTES, length - done);
        drain(ByteBuffer.wrap(bytes, offset + done, step));
        done += step;
      }
    }
    position += length;
  }

  @Override
  public void copy(InputFile source, long from, long length) {
    if (length < BUFFER_BYTES || !(source instanceof LocalInputFile local)) {
      super.copy(source, from, length);
      return;
    }
    makeRoom(length);
    try {
      for (long done = 0; done < length; done += SYNC_AHEAD_BYTES) {
        long step = Math.min(SYNC_AHEAD_BYTES, length - done);
        local.transferTo(from + done, step, channel);
        position += step;
        syncAheadIfDue();
      }
    } catch (IOException failure) {
      throw StorageErrors.failed("write", location, failure);
    }
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    try {
      makeRoom(BUFFER_BYTES);
      channel.force(false);
      awaitSyncAhead();
      channel.close();
      for (Path folder : changedFolders) {
        syncFolder(folder);
      }
      closed = true;
    } catch (IOException failure) {
      throw StorageErrors.failed("write", location, failure);
    } finally {
      if (!closed) {
        abort();
      }
    }
  }

  @Override
  public void abort() {
    if (!aborted) {
      aborted = true;
      closed = true;
      IOUtils.closeQuietly(channel);
      new LocalStorage().delete(List.of(location));
    }
  }

  private void makeRoom(long bytes) {
    if (closed) {
      throw new IllegalStateException(location + " is closed");
    }
    if (bytes > buffer.remaining()) {
      drain(buffer.flip());
      buffer.clear();
    }
  }

  private void drain(ByteBuffer bytes) {
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
      syncAheadIfDue();
    } catch (IOException failure) {
      throw StorageErrors.failed("write", location, failure);
    }
  }

  private void syncAheadIfDue() throws IOException {
    if (position - syncedAhead >= SYNC_AHEAD_BYTES && syncAhead.isDone()) {
      awaitSyncAhead();
      syncedAhead = position;
      syncAhead =
          SYNCS.submit(
              () -> {
                channel.force(false);
                return null;
              });
    }
  }

  /** Linux reports a lost write to one sync only, so the outcome of each must be looked at. */
  private void awaitSyncAhead() throws IOException {
    try {
      syncAhead.get();
    } catch (ExecutionException failure) {
      throw new IOException(failure.getCause());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IOException(interrupted);
    }
  }

  static void syncFolder(Path folder) throws IOException {
    if (SystemUtils.IS_OS_WINDOWS) {
      return; // It cannot open a folder, and journals names by itself.
    }
    try (FileChannel entries = FileChannel.open(folder)) {
      entries.force(true);
    }
  }
}
