package dev.serac.procedures.erase;

import dev.serac.format.DataFile;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.puffin.PositionSet;
import dev.serac.procedures.compaction.Masker;
import dev.serac.scan.FileTask;
import dev.serac.scan.VectorFiles.Vector;
import dev.serac.spark.encode.WrittenFile;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.rewrite.FileEditor;
import dev.serac.spark.write.files.Replacements;
import dev.serac.spark.write.files.TaskFiles;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** What a task writes for one data file, so that its snapshot can do without the traced files. */
sealed interface Repair extends Serializable {
  FileTask task();

  /** At most one file. */
  List<DataFile> write(TaskFiles files) throws IOException;

  /** A copy with the live rows that do not match. */
  record Copy(FileTask task, Probe probe, Replacements replacements) implements Repair {
    @Override
    public List<DataFile> write(TaskFiles files) throws IOException {
      PositionSet erased = probe.matches(task);
      FileEditor editor = replacements.edit(task, files);
      try {
        erased.forEach(editor::delete);
        WrittenFile copy = editor.finish().replacement();
        return copy == null ? List.of() : List.of(replacements.describe(task.file(), copy, false));
      } catch (RuntimeException failure) {
        editor.abort();
        throw failure;
      }
    }
  }

  /**
   * New position deletes for a file that stays, if delete files that go mask any of its rows. They
   * have all of its masked rows, as a vector must.
   */
  record Mask(FileTask task, List<ManifestEntry> going, TaskReaders readers, Masker masker)
      implements Repair {
    @Override
    public List<DataFile> write(TaskFiles files) {
      if (readers.deletedPositions(new FileTask(task.data(), going, false)).isEmpty()) {
        return List.of();
      }
      return masker.write(List.of(new Vector(task.file(), readers.deletedPositions(task))), files);
    }
  }
}
