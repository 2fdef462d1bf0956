package dev.serac.procedures.compaction;

import com.google.common.collect.AbstractIterator;
import dev.serac.scan.FileTask;
import dev.serac.spark.read.TaskReaders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** The live rows of some files, within a Spark task. A row is valid until the next is asked for. */
final class GroupRows extends AbstractIterator<InternalRow> {
  private final TaskReaders readers;
  private final Iterator<FileTask> files;
  private @Nullable PartitionReader<InternalRow> open;

  GroupRows(TaskReaders readers, List<FileTask> files) {
    this.readers = readers;
    this.files = files.iterator();
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> closeFile());
  }

  @Override
  protected @Nullable InternalRow computeNext() {
    try {
      while (open == null || !open.next()) {
        closeFile();
        if (!files.hasNext()) {
          return endOfData();
        }
        open = readers.rows(files.next());
      }
      return open.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void closeFile() {
    IOUtils.closeQuietly(open);
    open = null;
  }
}
