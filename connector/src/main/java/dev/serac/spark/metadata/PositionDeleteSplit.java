package dev.serac.spark.metadata;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import dev.serac.format.DataFile;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.scan.FileTask;
import dev.serac.scan.VectorFiles;
import dev.serac.spark.metadata.PositionDeleteColumns.Deleted;
import dev.serac.spark.read.TaskReaders;
import dev.serac.storage.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Some files of {@code position_deletes}.
 *
 * @param readers of the path, the position and, if it has any fields, the row
 */
record PositionDeleteSplit(
    Storage storage,
    TaskReaders readers,
    int rowFields,
    PositionDeleteColumns columns,
    List<ManifestEntry> files)
    implements Split {
  @Override
  public List<Supplier<Stream<InternalRow>>> parts(StructType wanted) {
    Function<Deleted, InternalRow> toRow = Column.project(columns.columns(), wanted);
    return Split.eachOf(
        files,
        entry ->
            (entry.file().isDeletionVector() ? ofVector(entry.file()) : ofFile(entry)).map(toRow));
  }

  private Stream<Deleted> ofVector(DataFile vector) {
    String dataFile = String.valueOf(vector.referencedDataFile());
    Iterator<Long> positions = VectorFiles.read(storage, vector).iterator();
    return Streams.stream(positions).map(position -> new Deleted(vector, dataFile, position, null));
  }

  private Stream<Deleted> ofFile(ManifestEntry entry) {
    PartitionReader<InternalRow> reader = readers.rows(new FileTask(entry, List.of(), true));
    Iterator<Deleted> rows =
        new AbstractIterator<>() {
          @Override
          protected @Nullable Deleted computeNext() {
            try {
              return reader.next() ? deleted(entry.file(), reader.get()) : endOfData();
            } catch (IOException e) {
              throw new UncheckedIOException("Cannot read " + entry.file().location(), e);
            }
          }
        };
    return Streams.stream(rows).onClose(() -> IOUtils.closeQuietly(reader));
  }

  private Deleted deleted(DataFile file, InternalRow stored) {
    InternalRow row = rowFields == 0 || stored.isNullAt(2) ? null : stored.getStruct(2, rowFields);
    return new Deleted(file, stored.getString(0), stored.getLong(1), row);
  }
}
