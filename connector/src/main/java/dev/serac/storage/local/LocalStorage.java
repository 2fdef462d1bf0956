package dev.serac.storage.local;

import dev.serac.storage.InputFile;
import dev.serac.storage.Locations;
import dev.serac.storage.OutputFile;
import dev.serac.storage.Storage;
import dev.serac.storage.StorageErrors;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The local disk. Engines that write through Hadoop leave a hidden {@code .name.crc} beside each
 * file; as in Hadoop, it is not listed and goes when its file goes.
 */
public final class LocalStorage implements Storage {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(LocalStorage.class);

  @Override
  public byte[] readAll(String location) {
    try {
      Path path = Locations.localPath(location);
      StorageErrors.checkFitsInMemory(location, Files.size(path));
      return Files.readAllBytes(path);
    } catch (IOException failure) {
      throw StorageErrors.failed("read", location, failure);
    }
  }

  @Override
  public InputFile open(String location, long lengthBytes) {
    return new LocalInputFile(location, lengthBytes);
  }

  @Override
  public long length(String location) {
    try {
      return Files.size(Locations.localPath(location));
    } catch (IOException failure) {
      throw StorageErrors.failed("read", location, failure);
    }
  }

  @Override
  public OutputFile create(String location) {
    try {
      return new LocalOutputFile(location);
    } catch (IOException failure) {
      throw StorageErrors.failed("create", location, failure);
    }
  }

  @Override
  public List<String> delete(Collection<String> locations) {
    List<String> failed = new ArrayList<>();
    for (String location : locations) {
      Path path = Locations.localPath(location);
      try {
        Files.deleteIfExists(path);
        // Unlike Files, this does not throw for a name that the suffix makes too long.
        var unused = checksumOf(path).toFile().delete();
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
      // The folder itself may be a link. Links inside it lead to files that are not ours to list.
      Path root = Locations.localPath(folder).toRealPath();
      Files.walkFileTree(root, new Walk(folder, root, visitor));
    } catch (NoSuchFileException missing) {
      // A missing folder has no files.
    } catch (IOException failure) {
      throw StorageErrors.failed("list", folder, failure);
    }
  }

  @Override
  public void removeEmptyFolders(String folder) {
    removeEmptyBelow(Locations.localPath(folder).toFile());
  }

  static Path checksumOf(Path file) {
    return file.resolveSibling("." + file.getFileName() + ".crc");
  }

  private static void removeEmptyBelow(File folder) {
    File[] children =
        folder.listFiles(child -> Files.isDirectory(child.toPath(), LinkOption.NOFOLLOW_LINKS));
    for (File child : children == null ? new File[0] : children) {
      removeEmptyBelow(child);
      var unused = child.delete(); // Refused if it holds anything.
    }
  }

  private static final class Walk extends SimpleFileVisitor<Path> {
    private final String folder;
    private final Path root;
    private final Consumer<Entry> visitor;

    Walk(String folder, Path root, Consumer<Entry> visitor) {
      this.folder = folder;
      this.root = root;
      this.visitor = visitor;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      if (attributes.isRegularFile() && !file.equals(root) && !isChecksum(file)) {
        String below = root.relativize(file).toString().replace(File.separatorChar, '/');
        long modifiedMillis = attributes.lastModifiedTime().toMillis();
        visitor.accept(new Entry(Locations.join(folder, below), attributes.size(), modifiedMillis));
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
      if (failure instanceof NoSuchFileException) {
        return FileVisitResult.CONTINUE; // Someone deleted it while we walked.
      }
      throw failure;
    }

    private static boolean isChecksum(Path file) {
      String name = String.valueOf(file.getFileName());
      return name.startsWith(".") && name.endsWith(".crc");
    }
  }
}
