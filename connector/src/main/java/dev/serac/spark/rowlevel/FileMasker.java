package dev.serac.spark.rowlevel;

import dev.serac.format.DataFile;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.FileTask;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.write.files.TaskFiles;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Merge-on-read: a changed file stays, and its changed rows are marked as deleted. */
final class FileMasker implements FileChanges {
  private record Masking(int number, FileTask file, PositionSet positions) {}

  private final Masks settings;
  private final TaskReaders readers;
  private final FileReplacer replacer;
  private final TaskChanges changes;
  private final MaskWriter writer;
  private @Nullable Masking current;

  FileMasker(
      Masks settings,
      TaskReaders readers,
      FileReplacer replacer,
      TaskFiles files,
      TaskChanges changes) {
    this.settings = settings;
    this.readers = readers;
    this.replacer = replacer;
    this.changes = changes;
    this.writer =
        settings.positionDeletes() == null
            ? new DeletionVectorWriter(files)
            : new PositionDeleteWriter(
                settings.positionDeletes(),
                settings.granularity(),
                settings.targetSizeBytes(),
                files);
  }

  @Override
  public void startFile(int number, FileTask file) {
    current = new Masking(number, file, new PositionSet());
  }

  @Override
  public void delete(long position) {
    Objects.requireNonNull(current).positions().add(position);
  }

  @Override
  public void update(long position, InternalRow row) {
    throw new IllegalStateException(
        "When masking, Spark splits an update into a delete and an insert");
  }

  @Override
  public void finishFile() {
    Masking masking = Objects.requireNonNull(current);
    FileTask file = masking.file();
    List<ManifestEntry> earlier =
        file.deletes().stream()
            .filter(entry -> entry.file().content() == DataFile.Content.POSITION_DELETES)
            .toList();
    PositionSet earlierPositions = positionsIn(file, earlier);
    long dead = earlierPositions.cardinality() + masking.positions().cardinality();
    long rows = file.file().recordCount();
    if (dead == rows && settings.dropsMatchedFiles() && file.allRowsMatch()) {
      changes.replaced.add(masking.number());
    } else if (dead > rows * settings.maxDeadShare()) {
      replacer.startFile(masking.number(), file);
      masking.positions().forEach(replacer::delete);
      replacer.finishFile();
    } else {
      List<ManifestEntry> absorbed =
          earlier.stream().filter(entry -> writer.absorbs(entry.file())).toList();
      masking
          .positions()
          .addAll(absorbed.equals(earlier) ? earlierPositions : positionsIn(file, absorbed));
      writer.mask(file.file(), masking.positions());
      changes.masked.add(masking.number());
      // The commit itself removes what a deletion vector takes over.
      changes.superseded.addAll(settings.positionDeletes() == null ? List.of() : absorbed);
    }
  }

  @Override
  public void finishTask() {
    changes.added.addAll(writer.finish());
  }

  @Override
  public void abort() {
    replacer.abort();
    writer.abort();
  }

  private PositionSet positionsIn(FileTask file, List<ManifestEntry> deletes) {
    return readers.deletedPositions(new FileTask(file.data(), deletes, false));
  }
}
