package dev.serac.spark.orc;

import dev.serac.storage.OutputFile;
import java.util.UUID;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;

/** ORC opens its files through a Hadoop file system. These have just one, under any path. */
public final class OneFileSystem {
  private OneFileSystem() {}

  /** ORC's memory manager tells writers apart by their paths. */
  public static Path newPath() {
    return new Path(UUID.randomUUID() + ".orc");
  }

  public static FileSystem reading(FSInputStream content) {
    return new FilterFileSystem() {
      @Override
      public FSDataInputStream open(Path path) {
        return new FSDataInputStream(content);
      }
    };
  }

  static FileSystem writing(OutputFile file) {
    return new FilterFileSystem() {
      @Override
      public short getDefaultReplication(Path path) {
        return 1;
      }

      @Override
      public FSDataOutputStream create(
          Path path, boolean overwrite, int bufferSize, short replication, long blockSize) {
        return new FSDataOutputStream(file, null);
      }
    };
  }
}
