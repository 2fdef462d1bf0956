package dev.serac.spark.rowlevel;

import dev.serac.format.PartitionSpec;
import dev.serac.scan.FileTask;
import dev.serac.spark.write.RowCounts;
import dev.serac.spark.write.files.PartitionedWriter;
import dev.serac.spark.write.files.Partitioner;
import dev.serac.spark.write.files.TaskFiles;
import dev.serac.spark.write.files.TaskResult;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.connector.write.DeltaWriter;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** One task of a row-level write. It gets one file's changes after the other, by position. */
final class RowChangeWriter implements DeltaWriter<InternalRow> {
  private final RowChangeTasks settings;
  private final TaskFiles files;
  private final PartitionedWriter newRows;
  private final FileChanges fileChanges;
  private final TaskChanges changes = new TaskChanges();

  /** A row's id, and a null sequence number: the one that the commit will give it. */
  private final GenericInternalRow lineage = new GenericInternalRow(2);

  private final JoinedRow withLineage = new JoinedRow();

  private @Nullable UTF8String location;
  private @Nullable FileTask file;
  private @Nullable Partitioner partitioner;
  private long position;
  private long inserted;
  private long updated;
  private long deleted;

  RowChangeWriter(RowChangeTasks settings) {
    this.settings = settings;
    this.files = settings.job().startTask();
    this.newRows = settings.newFiles().open(files);
    FileReplacer replacer = new FileReplacer(settings.replacements(), files, changes);
    this.fileChanges =
        settings.masks() == null
            ? replacer
            : new FileMasker(
                settings.masks(), settings.replacements().readers(), replacer, files, changes);
  }

  @Override
  public void delete(@Nullable InternalRow metadata, InternalRow id) {
    // A MERGE whose only MATCHED clause is a plain DELETE may match one row several times.
    if (moveTo(id)) {
      fileChanges.delete(position);
      deleted++;
    }
  }

  @Override
  public void update(@Nullable InternalRow metadata, InternalRow id, InternalRow row) {
    if (!moveTo(id)) {
      throw RowLevelErrors.outOfOrder(String.valueOf(location));
    }
    if (partitioner == null
        || partitioner.belongs(row, Objects.requireNonNull(file).file().partition())) {
      fileChanges.update(position, row);
    } else {
      fileChanges.delete(position);
      writeNew(metadata, row);
    }
    updated++;
  }

  /** The second half of an update, whose first half some task has counted as a delete. */
  @Override
  public void reinsert(@Nullable InternalRow metadata, InternalRow row) {
    writeNew(metadata, row);
    updated++;
    deleted--;
  }

  @Override
  public void insert(InternalRow row) {
    writeNew(null, row);
    inserted++;
  }

  @Override
  public WriterCommitMessage commit() {
    finishFile();
    fileChanges.finishTask();
    changes.added.addAll(newRows.finish());
    changes.rows = changes.rows.plus(new RowCounts(inserted, updated, deleted, 0));
    files.checkStillWanted();
    return new TaskResult(changes);
  }

  @Override
  public void abort() {
    fileChanges.abort();
    newRows.abort();
    files.deleteAll();
  }

  @Override
  public void close() {}

  private void writeNew(@Nullable InternalRow metadata, InternalRow row) {
    if (settings.lineage()) {
      lineage.update(0, metadata == null || metadata.isNullAt(0) ? null : metadata.getLong(0));
      newRows.write(withLineage.apply(row, lineage));
    } else {
      newRows.write(row);
    }
  }

  /** False if this is the same row as last time. */
  private boolean moveTo(InternalRow id) {
    UTF8String nextLocation = id.getUTF8String(0);
    long nextPosition = id.getLong(1);
    if (!nextLocation.equals(location)) {
      finishFile();
      startFile(nextLocation.copy());
    } else if (nextPosition < position) {
      throw RowLevelErrors.outOfOrder(nextLocation.toString());
    } else if (nextPosition == position) {
      return false;
    }
    position = nextPosition;
    return true;
  }

  private void startFile(UTF8String next) {
    ScannedFiles scanned = settings.files().value();
    int number = scanned.numberOf(next);
    location = next;
    file = scanned.get(number);
    PartitionSpec spec = settings.specs().get(file.file().specId());
    partitioner =
        spec == null ? null : new Partitioner(settings.newFiles().writers().schema(), spec);
    fileChanges.startFile(number, file);
  }

  private void finishFile() {
    if (file != null) {
      fileChanges.finishFile();
      file = null;
    }
  }
}
