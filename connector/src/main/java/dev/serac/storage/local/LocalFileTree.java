package dev.serac.storage.local;

import dev.serac.storage.FileTree;
import dev.serac.storage.Locations;
import dev.serac.storage.StorageErrors;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IORunnable;

/** The folders of the local disk. */
public final class LocalFileTree implements FileTree {
  @Override
  public boolean exists(String location) {
    return attributes(location).isPresent();
  }

  @Override
  public boolean isFolder(String location) {
    return attributes(location).filter(BasicFileAttributes::isDirectory).isPresent();
  }

  @Override
  public List<String> names(String folder) {
    if (!isFolder(folder)) {
      return List.of();
    }
    try (Stream<Path> children = Files.list(Locations.localPath(folder))) {
      return children.map(child -> String.valueOf(child.getFileName())).toList();
    } catch (NoSuchFileException deletedMeanwhile) {
      return List.of();
    } catch (IOException failure) {
      throw StorageErrors.failed("list", folder, failure);
    }
  }

  @Override
  public void createFolder(String folder) {
    change("create", folder, () -> Files.createDirectories(Locations.localPath(folder)));
  }

  @Override
  public boolean publishesAtomically(String location) {
    return true;
  }

  /** By a hard link, since a rename would replace a file that has just taken the name. */
  @Override
  public void publish(String from, String to) {
    Path source = Locations.localPath(from);
    Path target = Locations.localPath(to);
    try {
      Files.createLink(target, source);
    } catch (IOException failure) {
      // NFS may repeat the request, and then report the link that it has just made.
      if (!isSameFile(source, target)) {
        throw failure.getClass() == FileSystemException.class
            ? StorageErrors.noHardLink(to, failure)
            : StorageErrors.failed("create", to, failure);
      }
    }
    new LocalStorage().delete(List.of(from));
    try {
      LocalOutputFile.syncFolder(Objects.requireNonNull(target.getParent()));
    } catch (IOException failure) {
      // Whatever the cause, the file is there, so this must not look like a refusal.
      throw StorageErrors.failed("sync", to, new IOException(failure));
    }
  }

  @Override
  public void replace(String from, String to) {
    Path target = Locations.localPath(to);
    change(
        "replace",
        to,
        () -> {
          // Hadoop would hold the new file to the old one's checksum.
          Files.deleteIfExists(LocalStorage.checksumOf(target));
          Files.move(Locations.localPath(from), target, StandardCopyOption.ATOMIC_MOVE);
        });
  }

  @Override
  public void moveFolder(String from, String to) {
    change("move", from, () -> Files.move(Locations.localPath(from), Locations.localPath(to)));
  }

  @Override
  public boolean deleteEmptyFolder(String folder) {
    try {
      Files.deleteIfExists(Locations.localPath(folder));
      return true;
    } catch (DirectoryNotEmptyException e) {
      return false;
    } catch (IOException failure) {
      throw StorageErrors.failed("delete", folder, failure);
    }
  }

  @Override
  public void deleteFolder(String folder) {
    change("delete", folder, () -> FileUtils.deleteDirectory(Locations.localPath(folder).toFile()));
  }

  /** A file that cannot be looked at must not be taken for one that is not there. */
  private static Optional<BasicFileAttributes> attributes(String location) {
    Path path = Locations.localPath(location);
    try {
      return Optional.of(Files.readAttributes(path, BasicFileAttributes.class));
    } catch (NoSuchFileException missing) {
      return Optional.empty();
    } catch (IOException failure) {
      if (Stream.iterate(path, Objects::nonNull, Path::getParent).anyMatch(Files::isRegularFile)) {
        return Optional.empty();
      }
      throw StorageErrors.failed("read", location, failure);
    }
  }

  private static boolean isSameFile(Path first, Path second) {
    try {
      return Files.isSameFile(first, second);
    } catch (IOException oneIsMissing) {
      return false;
    }
  }

  private static void change(String action, String location, IORunnable change) {
    try {
      change.run();
    } catch (IOException failure) {
      throw StorageErrors.failed(action, location, failure);
    }
  }
}
