package dev.serac.spark.rewrite;

import dev.serac.format.FileFormat;
import dev.serac.format.Schema;
import dev.serac.parquet.ParquetSettings;
import dev.serac.parquet.splice.Concatenator;
import dev.serac.parquet.splice.Fallback;
import dev.serac.parquet.splice.SourceFile;
import dev.serac.parquet.splice.Unspliceable;
import dev.serac.scan.FileTask;
import dev.serac.spark.encode.HeapShare;
import dev.serac.spark.encode.ParquetRowWriter;
import dev.serac.spark.encode.RowWriter;
import dev.serac.spark.encode.WrittenFile;
import dev.serac.spark.session.OpenTable;
import dev.serac.storage.OutputFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites files of one partition into files of a target size, with their live rows in the given
 * order. Parquet pages are copied as bytes wherever that is sound.
 */
public final class FileCompactor implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A row group is not cut, so a file may pass its target by this factor. */
  private static final double OVERSHOOT = 1.25;

  public record Compacted(List<WrittenFile> files, SpliceCost cost) {}

  private final OldFiles oldFiles;

  /**
   * @param schema the table's columns, and on format 3 the lineage columns after them
   * @param format that of the new files
   */
  public FileCompactor(
      OpenTable table, Schema schema, FileFormat format, ParquetSettings settings) {
    this.oldFiles = OldFiles.of(table, schema, format, settings);
  }

  /**
   * Returns no file if no row is live, and leaves none behind if it fails.
   *
   * @param writers for other formats than Parquet. Their rows end in one column too many.
   */
  public Compacted compact(
      List<FileTask> tasks,
      long targetBytes,
      Supplier<OutputFile> files,
      Function<OutputFile, RowWriter> writers) {
    Schema schema = oldFiles.storedSchema(tasks, Set.of());
    Function<OutputFile, RowWriter> parquet =
        file -> ParquetRowWriter.open(file, schema, oldFiles.settings());
    NewFiles output =
        new NewFiles(
            targetBytes, files, oldFiles.format() == FileFormat.PARQUET ? parquet : writers);
    boolean done = false;
    try (ReadAhead sources = new ReadAhead(oldFiles, tasks, schema)) {
      for (int i = 0; i < tasks.size(); i++) {
        try (SourceFile source = sources.open(i)) {
          copyPages(tasks.get(i), source, output);
        } catch (Unspliceable failure) {
          output.count(0, 0, Optional.of(failure.reason()));
          copyRows(tasks.get(i), output);
        }
      }
      output.endFile();
      done = true;
      return new Compacted(output.finished, output.cost);
    } finally {
      if (!done) {
        output.abort();
      }
    }
  }

  private void copyPages(FileTask task, SourceFile source, NewFiles output) throws Unspliceable {
    if (source.largestRowGroupBytes() > output.targetBytes * OVERSHOOT) {
      throw new Unspliceable(
          Fallback.Kind.UNUSUAL_LAYOUT, "a row group is larger than the target file size");
    }
    Concatenator.append(
        source,
        oldFiles.deletedPositions(task),
        bytes -> ((ParquetRowWriter) output.writerFor(bytes)).encoder());
    output.count(0, 0, source.reencodingReason());
  }

  private void copyRows(FileTask task, NewFiles output) {
    try (LiveRows rows = oldFiles.rows(task)) {
      for (InternalRow row = rows.next(); row != null; row = rows.next()) {
        output.writerFor(0).write(row);
      }
    }
  }

  private static final class NewFiles {
    private final long targetBytes;
    private final Supplier<OutputFile> files;
    private final Function<OutputFile, RowWriter> writers;
    private final List<OutputFile> created = new ArrayList<>();
    private final List<WrittenFile> finished = new ArrayList<>();
    private final HeapShare heap = HeapShare.join();
    private SpliceCost cost = SpliceCost.NONE;
    private @Nullable RowWriter writer;

    NewFiles(
        long targetBytes, Supplier<OutputFile> files, Function<OutputFile, RowWriter> writers) {
      this.targetBytes = targetBytes;
      this.files = files;
      this.writers = writers;
    }

    /** The writer of a file that has room for about so many more bytes. */
    RowWriter writerFor(long bytes) {
      if (writer != null) {
        long size = writer.estimatedSizeBytes();
        if (size >= targetBytes || size + bytes > targetBytes * OVERSHOOT) {
          endFile();
        } else if (writer.bufferedBytes() > heap.bytes()) {
          writer.flush();
        }
      }
      if (writer == null) {
        OutputFile file = files.get();
        created.add(file);
        writer = writers.apply(file);
      }
      return writer;
    }

    void endFile() {
      if (writer != null) {
        WrittenFile file = writer.finish();
        long copied =
            writer instanceof ParquetRowWriter parquet ? parquet.encoder().copiedBytes() : 0;
        count(file.fileSizeBytes(), copied, Optional.empty());
        finished.add(file);
        writer = null;
      }
    }

    void count(long bytes, long bytesCopied, Optional<Fallback> fallback) {
      cost = cost.plus(SpliceCost.of(bytes, bytesCopied, fallback));
    }

    void abort() {
      if (writer != null) {
        writer.abort();
      }
      created.forEach(OutputFile::abort);
    }
  }
}
