package dev.serac.storage.hadoop;

import dev.serac.storage.FileTree;
import dev.serac.storage.InputFile;
import dev.serac.storage.OutputFile;
import dev.serac.storage.Storage;
import dev.serac.storage.StorageErrors;
import dev.serac.storage.StoreSettings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One of the cluster's own Hadoop file systems, such as HDFS. */
public final class HadoopStorage implements Storage {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(HadoopStorage.class);
  private static final FileSystems<FileSystem> FILE_SYSTEMS = new FileSystems<>();

  private final StoreSettings settings;
  private final String root;

  public HadoopStorage(StoreSettings settings, String root) {
    this.settings = settings;
    this.root = root;
  }

  @Override
  public byte[] readAll(String location) {
    long length = length(location);
    StorageErrors.checkFitsInMemory(location, length);
    try (InputFile file = open(location, length)) {
      return file.read(0, (int) length);
    }
  }

  @Override
  public InputFile open(String location, long lengthBytes) {
    return new Input(location, lengthBytes);
  }

  @Override
  public long length(String location) {
    try {
      return fileSystem().getFileStatus(path(location)).getLen();
    } catch (IOException failure) {
      throw StorageErrors.failed("read", location, failure);
    }
  }

  @Override
  public OutputFile create(String location) {
    try {
      return new Output(location, fileSystem().create(path(location), false));
    } catch (IOException failure) {
      throw StorageErrors.failed("create", location, failure);
    }
  }

  @Override
  public List<String> delete(Collection<String> locations) {
    List<String> failed = new ArrayList<>();
    for (String location : locations) {
      try {
        Path path = path(location);
        if (!fileSystem().delete(path, false) && fileSystem().exists(path)) {
          throw new IOException("the file system refused");
        }
      } catch (IOException failure) {
        LOG.warn("Cannot delete {}: {}", location, failure.toString());
        failed.add(location);
      }
    }
    return failed;
  }

  @Override
  public void list(String folder, Consumer<Entry> visitor) {
    try {
      HadoopPaths.list(fileSystem(), folder, visitor);
    } catch (IOException failure) {
      throw StorageErrors.failed("list", folder, failure);
    }
  }

  @Override
  public void removeEmptyFolders(String folder) {
    try {
      removeEmptyBelow(path(folder));
    } catch (IOException failure) {
      throw StorageErrors.failed("list", folder, failure);
    }
  }

  public FileTree tree() {
    return new HadoopFileTree(this::fileSystem);
  }

  /** Returns whether the folder is empty afterwards. */
  private boolean removeEmptyBelow(Path folder) throws IOException {
    boolean empty = true;
    try {
      for (FileStatus child : fileSystem().listStatus(folder)) {
        empty &=
            child.isDirectory()
                && removeEmptyBelow(child.getPath())
                && fileSystem().delete(child.getPath(), false);
      }
    } catch (FileNotFoundException | PathIsNotEmptyDirectoryException changedMeanwhile) {
      return false;
    }
    return empty;
  }

  private Path path(String location) throws IOException {
    return HadoopPaths.of(fileSystem(), location);
  }

  private FileSystem fileSystem() throws IOException {
    return FILE_SYSTEMS.get(
        settings,
        root,
        () -> FileSystem.newInstance(new Path(root + "/").toUri(), settings.newConfiguration()));
  }

  private final class Input extends RemoteInputFile {
    private @Nullable FSDataInputStream stream;

    Input(String location, long length) {
      super(location, length);
    }

    @Override
    protected void fetch(long position, byte[] into, int offset, int length) {
      try {
        stream().readFully(position, into, offset, length);
      } catch (IOException failure) {
        throw StorageErrors.readFailed(location(), position, length, failure);
      }
    }

    @Override
    public synchronized void close() {
      IOUtils.closeQuietly(stream);
    }

    private synchronized FSDataInputStream stream() throws IOException {
      if (stream == null) {
        stream = fileSystem().open(path(location()));
      }
      return stream;
    }
  }

  private final class Output extends StreamOutputFile {
    Output(String location, FSDataOutputStream stream) {
      super(location, stream);
    }

    @Override
    protected RuntimeException explain(IOException failure) {
      return StorageErrors.failed("write", location(), failure);
    }

    @Override
    protected void discard(FSDataOutputStream stream) {
      IOUtils.closeQuietly(stream);
      delete(List.of(location()));
    }
  }
}
