package dev.serac.spark.rowlevel;

import dev.serac.format.DataFile;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.VectorFiles;
import dev.serac.spark.write.files.TaskFiles;
import java.util.ArrayList;
import java.util.List;

/** Gathers a task's deletion vectors, and writes them into one Puffin file. */
final class DeletionVectorWriter implements MaskWriter {
  private final TaskFiles files;
  private final List<VectorFiles.Vector> vectors = new ArrayList<>();

  DeletionVectorWriter(TaskFiles files) {
    this.files = files;
  }

  /** Readers ignore all other position deletes of a file that has a vector. */
  @Override
  public boolean absorbs(DataFile earlierDeletes) {
    return true;
  }

  @Override
  public void mask(DataFile data, PositionSet positions) {
    vectors.add(new VectorFiles.Vector(data, positions));
  }

  @Override
  public List<DataFile> finish() {
    return vectors.isEmpty() ? List.of() : files.writeDeletionVectors(vectors);
  }

  @Override
  public void abort() {}
}
