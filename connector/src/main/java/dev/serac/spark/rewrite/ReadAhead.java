package dev.serac.spark.rewrite;

import dev.serac.format.Schema;
import dev.serac.parquet.splice.SourceFile;
import dev.serac.parquet.splice.Unspliceable;
import dev.serac.scan.FileTask;
import dev.serac.scan.ParallelReads;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Opens files for splicing, one after the other. On an object store it fetches several at a time,
 * or each small file would be a wait of its own.
 */
final class ReadAhead implements AutoCloseable {
  private static final long MAX_BYTES = 32 << 20;

  private final OldFiles oldFiles;
  private final List<FileTask> tasks;
  private final Schema schema;
  private final Map<Integer, SourceFile> opened = new ConcurrentHashMap<>();
  private int fetchedUpTo;

  ReadAhead(OldFiles oldFiles, List<FileTask> tasks, Schema schema) {
    this.oldFiles = oldFiles;
    this.tasks = tasks;
    this.schema = schema;
  }

  /** To call with ascending indexes. The caller closes the file. */
  SourceFile open(int index) throws Unspliceable {
    if (index >= fetchedUpTo) {
      fetchFrom(index);
    }
    SourceFile source = opened.remove(index);
    return source != null ? source : oldFiles.pages(tasks.get(index), schema);
  }

  @Override
  public void close() {
    opened.values().forEach(SourceFile::close);
  }

  private void fetchFrom(int first) {
    int limit = Math.min(tasks.size(), first + OldFiles.readersFor(tasks));
    int end = first + 1;
    long bytes = tasks.get(first).file().fileSizeBytes();
    while (end < limit && bytes + tasks.get(end).file().fileSizeBytes() <= MAX_BYTES) {
      bytes += tasks.get(end++).file().fileSizeBytes();
    }
    fetchedUpTo = end;
    if (end - first > 1) {
      ParallelReads.map(IntStream.range(first, end).boxed().toList(), end - first, this::fetch);
    }
  }

  private boolean fetch(int index) {
    try {
      SourceFile source = oldFiles.pages(tasks.get(index), schema);
      opened.put(index, source);
      source.prefetchStart();
      return true;
    } catch (Unspliceable reason) {
      // It is found again, from the cached footer, when the file's turn comes.
      return false;
    }
  }
}
