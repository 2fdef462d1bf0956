package dev.serac.spark.write.files;

import dev.serac.format.DataFile;
import dev.serac.format.FileFormat;
import dev.serac.format.Partition;
import dev.serac.scan.VectorFiles;
import dev.serac.storage.OutputFile;
import dev.serac.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.TaskContext;

/** Names and creates the files of one task attempt, and removes them all if it fails. */
public final class TaskFiles {
  private final Storage storage;
  private final DataLocations locations;
  private final String prefix;
  private final TaskContext task = TaskContext.get();
  private final List<String> created = new ArrayList<>();

  TaskFiles(Storage storage, DataLocations locations, String writeId) {
    this.storage = storage;
    this.locations = locations;
    this.prefix = padded(task.partitionId()) + "-" + task.taskAttemptId() + "-" + writeId + "-";
  }

  public OutputFile createData(int specId, Partition partition, FileFormat format) {
    return create(locations.of(specId, partition, nextName("", format)));
  }

  public OutputFile createDeletes(int specId, Partition partition, FileFormat format) {
    return create(locations.of(specId, partition, nextName("-deletes", format)));
  }

  public List<DataFile> writeDeletionVectors(List<VectorFiles.Vector> vectors) {
    String location = locations.of(nextName("-deletes", FileFormat.PUFFIN));
    created.add(location);
    return VectorFiles.write(storage, location, vectors);
  }

  /** To call last: once the job has failed, nobody would hear of this task's files. */
  public void checkStillWanted() {
    task.killTaskIfInterrupted();
  }

  public void deleteAll() {
    // A killed task's thread is interrupted, which would fail the deletes.
    boolean interrupted = Thread.interrupted();
    storage.delete(created);
    created.clear();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private OutputFile create(String location) {
    created.add(location);
    return storage.create(location);
  }

  private String nextName(String suffix, FileFormat format) {
    return prefix + padded(created.size() + 1) + suffix + format.extension();
  }

  private static String padded(int number) {
    return StringUtils.leftPad(Integer.toString(number), 5, '0');
  }
}
