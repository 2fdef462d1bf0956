package dev.serac.scan;

import dev.serac.format.DataFile;
import dev.serac.format.FileFormat;
import dev.serac.format.puffin.BlobMetadata;
import dev.serac.format.puffin.DeletionVectors;
import dev.serac.format.puffin.PositionSet;
import dev.serac.format.puffin.PuffinWriter;
import dev.serac.storage.InputFile;
import dev.serac.storage.OutputFile;
import dev.serac.storage.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Deletion vectors in a store, as manifests refer to them. */
public final class VectorFiles {
  /** All the deleted positions of one data file. */
  public record Vector(DataFile dataFile, PositionSet positions) {}

  private VectorFiles() {}

  /** Reads one vector in one request, and checks it. */
  public static PositionSet read(Storage storage, DataFile vector) {
    int length = DeletionVectors.checkedLength(vector);
    long offset = Objects.requireNonNull(vector.contentOffset());
    try (InputFile file = storage.open(vector.location(), vector.fileSizeBytes())) {
      return DeletionVectors.read(file.read(offset, length), vector);
    }
  }

  /** Writes one Puffin file, or nothing on failure. Returns a delete file for each vector. */
  public static List<DataFile> write(Storage storage, String location, List<Vector> vectors) {
    OutputFile out = storage.create(location);
    try {
      PuffinWriter puffin = new PuffinWriter(out);
      List<DataFile.Builder> written = new ArrayList<>();
      for (Vector vector : vectors) {
        DataFile data = vector.dataFile();
        BlobMetadata blob = puffin.add(DeletionVectors.blob(data.location(), vector.positions()));
        written.add(
            DataFile.builder(DataFile.Content.POSITION_DELETES, location, FileFormat.PUFFIN)
                .partition(data.specId(), data.partition())
                .recordCount(vector.positions().cardinality())
                .referencedDataFile(data.location())
                .contentRange(blob.offset(), blob.length()));
      }
      long size = puffin.finish().fileSize();
      out.close();
      return written.stream().map(file -> file.fileSizeBytes(size).build()).toList();
    } catch (IOException e) {
      out.abort();
      throw new UncheckedIOException("Cannot write " + location, e);
    } catch (RuntimeException e) {
      out.abort();
      throw e;
    }
  }
}
