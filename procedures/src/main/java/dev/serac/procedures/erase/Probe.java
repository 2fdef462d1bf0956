package dev.serac.procedures.erase;

import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.puffin.PositionSet;
import dev.serac.format.puffin.PuffinReader;
import dev.serac.scan.FileTask;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.session.OpenTable;
import dev.serac.storage.InputFile;
import dev.serac.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.connector.read.PartitionReader;

/** Looks into single files, on an executor, for rows that match a condition. */
record Probe(Condition condition, Storage storage, TaskReaders data, TaskReaders positionDeletes)
    implements Serializable {

  /**
   * @param rows the stored rows that match
   * @param namedFiles the data files that a delete file names
   */
  record Finding(long rows, Set<String> namedFiles) implements Serializable {}

  static Probe of(OpenTable table, Condition condition) {
    Schema columns = condition.columns();
    Field row = Field.optional(ReservedFields.DELETE_ROW_ID, "row", columns.asStruct());
    // With no column to read, the condition is a constant, and the paths tell enough.
    Schema deletes =
        columns.columns().isEmpty()
            ? Schema.of(ReservedFields.DELETE_FILE_PATH)
            : Schema.of(ReservedFields.DELETE_FILE_PATH, row);
    return new Probe(
        condition,
        table.storage(),
        TaskReaders.of(table, columns.plus(List.of(ReservedFields.POSITION))),
        TaskReaders.of(table, deletes));
  }

  /** Of a data file, masked rows included, or of a file of position deletes or vectors. */
  Finding examine(ManifestEntry entry) throws IOException {
    FileTask whole = new FileTask(entry, List.of(), false);
    if (entry.file().isData()) {
      return new Finding(matches(whole).cardinality(), Set.of());
    }
    return entry.file().isDeletionVector() ? examineVectors(entry.file()) : examineDeletes(whole);
  }

  /** The positions of the matching rows that the task's deletes leave. */
  PositionSet matches(FileTask task) throws IOException {
    BasePredicate predicate = condition.compile();
    int position = condition.columns().columns().size();
    PositionSet found = new PositionSet();
    try (PartitionReader<InternalRow> rows = data.rows(task)) {
      while (rows.next()) {
        if (predicate.eval(rows.get())) {
          found.add(rows.get().getLong(position));
        }
      }
    }
    return found;
  }

  /** A position delete may carry a copy of the row that it deletes. */
  private Finding examineDeletes(FileTask task) throws IOException {
    BasePredicate predicate = condition.compile();
    Type.Struct row = condition.columns().asStruct();
    Set<String> named = new HashSet<>();
    long matching = 0;
    try (PartitionReader<InternalRow> deletes = positionDeletes.rows(task)) {
      while (deletes.next()) {
        InternalRow delete = deletes.get();
        named.add(delete.getUTF8String(0).toString());
        if (!row.fields().isEmpty()
            && !delete.isNullAt(1)
            && predicate.eval(delete.getStruct(1, row.fields().size()))) {
          matching++;
        }
      }
    }
    return new Finding(matching, named);
  }

  /** The footer also names the data files of vectors that no manifest lists any more. */
  private Finding examineVectors(DataFile vector) {
    try (InputFile file = storage.open(vector.location(), vector.fileSizeBytes())) {
      Set<String> named = new HashSet<>();
      new PuffinReader(vector.location(), vector.fileSizeBytes(), file::read)
          .blobs().stream()
              .map(blob -> blob.properties().get("referenced-data-file"))
              .filter(Objects::nonNull)
              .forEach(named::add);
      return new Finding(0, named);
    }
  }
}
