package dev.serac.storage.hadoop;

import dev.serac.storage.FileTree;
import dev.serac.storage.StorageErrors;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/** The folders of a Hadoop file system. */
public final class HadoopFileTree implements FileTree {
  /** Object stores rename by copying, and most others replace a file that has the new name. */
  private static final Set<String> ATOMIC_SCHEMES = Set.of("hdfs", "webhdfs", "swebhdfs");

  private interface Call<T> {
    T on(FileSystem fileSystem, Path path) throws IOException;
  }

  private final IOSupplier<FileSystem> fileSystems;

  public HadoopFileTree(IOSupplier<FileSystem> fileSystems) {
    this.fileSystems = fileSystems;
  }

  @Override
  public boolean exists(String location) {
    return call("read", location, (files, path) -> status(files, path).isPresent());
  }

  @Override
  public boolean isFolder(String location) {
    return call("read", location, HadoopFileTree::status)
        .filter(FileStatus::isDirectory)
        .isPresent();
  }

  @Override
  public List<String> names(String folder) {
    if (!isFolder(folder)) {
      return List.of();
    }
    return call(
        "list",
        folder,
        (files, path) -> {
          try {
            return Stream.of(files.listStatus(path)).map(file -> file.getPath().getName()).toList();
          } catch (FileNotFoundException deletedMeanwhile) {
            return List.of();
          }
        });
  }

  @Override
  public void createFolder(String folder) {
    call("create", folder, (files, path) -> accepted(files.mkdirs(path)));
  }

  @Override
  public boolean publishesAtomically(String location) {
    return call(
        "read",
        location,
        (files, path) -> {
          if (!files.getUri().getScheme().equals("viewfs")) {
            return ATOMIC_SCHEMES.contains(files.getUri().getScheme());
          }
          Path existing = path;
          while (!existing.isRoot() && !files.exists(existing)) {
            existing = existing.getParent();
          }
          return ATOMIC_SCHEMES.contains(files.resolvePath(existing).toUri().getScheme());
        });
  }

  @Override
  public void publish(String from, String to) {
    call(
        "create",
        to,
        (files, target) -> {
          Path source = HadoopPaths.of(files, from);
          if (files.rename(source, target)) {
            return true;
          }
          // With the source gone, this may have been the repeat of a rename that succeeded.
          throw files.exists(source) && files.exists(target)
              ? new FileAlreadyExistsException(to)
              : new IOException("the file system refused");
        });
  }

  @Override
  public void replace(String from, String to) {
    call(
        "replace",
        to,
        (files, target) -> {
          FileUtil.rename(files, HadoopPaths.of(files, from), target, Options.Rename.OVERWRITE);
          return true;
        });
  }

  @Override
  public void moveFolder(String from, String to) {
    call(
        "move",
        from,
        (files, source) -> {
          // The plain rename would move it into a folder that has the name.
          FileUtil.rename(files, source, HadoopPaths.of(files, to), Options.Rename.NONE);
          return true;
        });
  }

  @Override
  public boolean deleteEmptyFolder(String folder) {
    return names(folder).isEmpty()
        && call(
            "delete", folder, (files, path) -> files.delete(path, false) || !files.exists(path));
  }

  @Override
  public void deleteFolder(String folder) {
    call(
        "delete",
        folder,
        (files, path) -> accepted(files.delete(path, true) || !files.exists(path)));
  }

  private static Optional<FileStatus> status(FileSystem files, Path path) throws IOException {
    try {
      return Optional.of(files.getFileStatus(path));
    } catch (FileNotFoundException missing) {
      return Optional.empty();
    } catch (AccessControlException denied) {
      // So HDFS answers for a path that leads through a file.
      if (String.valueOf(denied.getMessage()).contains("is not a directory")) {
        return Optional.empty();
      }
      throw denied;
    }
  }

  private static boolean accepted(boolean done) throws IOException {
    if (!done) {
      throw new IOException("the file system refused");
    }
    return true;
  }

  private <T> T call(String action, String location, Call<T> call) {
    try {
      FileSystem files = fileSystems.get();
      return call.on(files, HadoopPaths.of(files, location));
    } catch (IOException failure) {
      throw StorageErrors.failed(action, location, failure);
    }
  }
}
