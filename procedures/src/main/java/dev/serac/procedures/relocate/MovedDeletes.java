package dev.serac.procedures.relocate;

import dev.serac.format.DataFile;
import dev.serac.format.FileFormat;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.MovedManifests.MovedFile;
import dev.serac.format.puffin.Blob;
import dev.serac.format.puffin.BlobMetadata;
import dev.serac.format.puffin.PuffinReader;
import dev.serac.format.puffin.PuffinWriter;
import dev.serac.scan.FileTask;
import dev.serac.spark.encode.RowWriter;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.WriteOptions;
import dev.serac.spark.write.files.RowWriters;
import dev.serac.storage.InputFile;
import dev.serac.storage.OutputFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.unsafe.types.UTF8String;

/** Rewrites position delete files and Puffin files of vectors, which name data files themselves. */
record MovedDeletes(Move move, TaskReaders readers, Map<FileFormat, RowWriters> writers)
    implements Serializable {
  private static final Schema COLUMNS =
      Schema.of(ReservedFields.DELETE_FILE_PATH, ReservedFields.DELETE_POSITION);

  static MovedDeletes of(OpenTable table, Move move, Collection<ManifestEntry> files) {
    WriteOptions options = new WriteOptions(table, Map.of());
    Map<FileFormat, RowWriters> writers = new EnumMap<>(FileFormat.class);
    files.stream()
        .map(entry -> entry.file().format())
        .filter(format -> format != FileFormat.PUFFIN)
        .distinct()
        .forEach(
            format ->
                writers.put(format, new RowWriters(table.metadata(), options, format, COLUMNS)));
    return new MovedDeletes(move, TaskReaders.of(table, COLUMNS), writers);
  }

  /** A file that an earlier call has staged is rewritten only to learn its size. */
  MovedFile rewrite(ManifestEntry entry, boolean keep) throws IOException {
    DataFile file = entry.file();
    OutputFile out =
        move.create(move.staged(file.location()) + (keep ? "" : "." + UUID.randomUUID()));
    boolean done = false;
    try {
      MovedFile moved = file.isDeletionVector() ? vectors(file, out) : positions(entry, out);
      done = keep;
      return moved;
    } finally {
      if (!done) {
        out.abort();
      }
    }
  }

  private MovedFile positions(ManifestEntry entry, OutputFile out) throws IOException {
    RowWriter writer = Objects.requireNonNull(writers.get(entry.file().format())).open(out);
    GenericInternalRow row = new GenericInternalRow(2);
    UTF8String last = null;
    try (PartitionReader<InternalRow> rows = readers.rows(new FileTask(entry, List.of(), true))) {
      while (rows.next()) {
        UTF8String path = rows.get().getUTF8String(0);
        if (!path.equals(last)) {
          last = path.copy();
          row.update(0, UTF8String.fromString(move.targetIfInside(path.toString())));
        }
        row.setLong(1, rows.get().getLong(1));
        writer.write(row);
      }
    }
    return new MovedFile(writer.finish().fileSizeBytes(), Map.of());
  }

  private MovedFile vectors(DataFile file, OutputFile out) throws IOException {
    long length = move.storage().length(file.location());
    Map<Long, Long> offsets = new HashMap<>();
    PuffinWriter writer = new PuffinWriter(out);
    try (InputFile in = move.storage().open(file.location(), length)) {
      PuffinReader reader = new PuffinReader(file.location(), length, in::read);
      for (BlobMetadata old : reader.blobs()) {
        Map<String, String> properties = new HashMap<>(old.properties());
        properties.computeIfPresent(
            "referenced-data-file", (unused, path) -> move.targetIfInside(path));
        Blob blob =
            new Blob(
                old.type(),
                old.fields(),
                old.snapshotId(),
                old.sequenceNumber(),
                properties,
                reader.read(old));
        offsets.put(old.offset(), writer.add(blob).offset());
      }
    }
    long size = writer.finish().fileSize();
    out.close();
    return new MovedFile(size, offsets);
  }
}
