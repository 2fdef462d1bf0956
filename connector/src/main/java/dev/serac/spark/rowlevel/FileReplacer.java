package dev.serac.spark.rowlevel;

import dev.serac.scan.FileTask;
import dev.serac.spark.encode.WrittenFile;
import dev.serac.spark.rewrite.EditedFile;
import dev.serac.spark.rewrite.FileEditor;
import dev.serac.spark.write.RowCounts;
import dev.serac.spark.write.files.Replacements;
import dev.serac.spark.write.files.TaskFiles;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Copy-on-write: each changed file gives way to an edited copy. */
final class FileReplacer implements FileChanges {
  private record Editing(FileTask file, FileEditor editor) {}

  private final Replacements replacements;
  private final TaskFiles files;
  private final TaskChanges changes;
  private @Nullable Editing current;
  private long updates;

  FileReplacer(Replacements replacements, TaskFiles files, TaskChanges changes) {
    this.replacements = replacements;
    this.files = files;
    this.changes = changes;
  }

  @Override
  public void startFile(int number, FileTask file) {
    changes.replaced.add(number);
    current = new Editing(file, replacements.edit(file, files));
    updates = 0;
  }

  @Override
  public void delete(long position) {
    Objects.requireNonNull(current).editor().delete(position);
  }

  @Override
  public void update(long position, InternalRow row) {
    Objects.requireNonNull(current).editor().update(position, row);
    updates++;
  }

  @Override
  public void finishFile() {
    Editing editing = Objects.requireNonNull(current);
    EditedFile edited = editing.editor().finish();
    current = null;
    WrittenFile copy = edited.replacement();
    if (copy != null) {
      changes.added.add(replacements.describe(editing.file().file(), copy, updates > 0));
      changes.rows = changes.rows.plus(new RowCounts(0, 0, 0, copy.recordCount() - updates));
    }
    changes.cost = changes.cost.plus(edited.cost());
  }

  @Override
  public void finishTask() {}

  @Override
  public void abort() {
    if (current != null) {
      current.editor().abort();
    }
  }
}
