package dev.serac.spark.read.split;

import dev.serac.scan.FileTask;
import dev.serac.spark.read.file.FileRead;
import java.io.Serializable;

/** The rows of a data file that belong to a range of its bytes. The last slice has no end. */
public record FileSlice(FileTask task, long start, long end) implements Serializable {
  public static FileSlice whole(FileTask task) {
    return new FileSlice(task, 0, FileRead.END);
  }

  public long length() {
    return Math.min(end, task.file().fileSizeBytes()) - start;
  }
}
