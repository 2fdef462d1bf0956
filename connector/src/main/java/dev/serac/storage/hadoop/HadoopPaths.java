package dev.serac.storage.hadoop;

import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/** From locations to the paths of a Hadoop file system, and back. */
public final class HadoopPaths {
  private HadoopPaths() {}

  public static Path of(FileSystem fileSystem, String location) {
    String path = Locations.parse(location).path();
    // In parts, because the constructor for whole text takes a colon for the end of a scheme.
    return fileSystem.makeQualified(new Path(null, null, path.isEmpty() ? "/" : path));
  }

  /** Lists a folder's files under the spelling that the caller gave the folder. */
  public static void list(FileSystem fileSystem, String folder, Consumer<Storage.Entry> visitor)
      throws IOException {
    Path root = of(fileSystem, folder);
    String prefix = Locations.join(root.toUri().getPath(), "");
    RemoteIterator<LocatedFileStatus> files;
    try {
      files = fileSystem.listFiles(root, true);
    } catch (FileNotFoundException missing) {
      return;
    }
    while (files.hasNext()) {
      LocatedFileStatus file = files.next();
      String path = file.getPath().toUri().getPath();
      if (path.startsWith(prefix)) {
        String location = Locations.join(folder, path.substring(prefix.length()));
        visitor.accept(new Storage.Entry(location, file.getLen(), file.getModificationTime()));
      }
    }
  }
}
