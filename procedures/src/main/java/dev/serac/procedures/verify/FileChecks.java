package dev.serac.procedures.verify;

import dev.serac.format.DataFile;
import dev.serac.format.FileFormat;
import dev.serac.format.StatisticsFile;
import dev.serac.format.puffin.PuffinReader;
import dev.serac.scan.VectorFiles;
import dev.serac.storage.InputFile;
import dev.serac.storage.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.apache.parquet.format.Util;

/** Checks single files against what the table records of them, without reading their rows. */
record FileChecks(Storage storage) implements Serializable {
  private static final int PARQUET_MAGIC = 0x31524150;
  private static final int PARQUET_TAIL_BYTES = 8;

  static String kindOf(DataFile file) {
    return switch (file.content()) {
      case DATA -> "data file";
      case POSITION_DELETES -> file.isDeletionVector() ? "deletion vector" : "position delete file";
      case EQUALITY_DELETES -> "equality delete file";
    };
  }

  Optional<String> content(DataFile file) {
    Optional<String> length = length(file.location(), file.fileSizeBytes());
    if (length.isEmpty() && file.isDeletionVector()) {
      VectorFiles.read(storage, file);
    }
    return length.isEmpty() && file.format() == FileFormat.PARQUET ? parquetFooter(file) : length;
  }

  Optional<String> statistics(StatisticsFile file) {
    Optional<String> length = length(file.location(), file.fileSizeBytes());
    if (length.isEmpty()) {
      try (InputFile in = storage.open(file.location(), file.fileSizeBytes())) {
        PuffinReader puffin = new PuffinReader(file.location(), file.fileSizeBytes(), in::read);
        puffin.blobs().forEach(puffin::read);
      }
    }
    return length;
  }

  Optional<String> length(String location, long recorded) {
    long actual = storage.length(location);
    return actual == recorded
        ? Optional.empty()
        : Optional.of(
            "The file has %d bytes, but the table records %d.".formatted(actual, recorded));
  }

  private Optional<String> parquetFooter(DataFile file) {
    long tail = file.fileSizeBytes() - PARQUET_TAIL_BYTES;
    try (InputFile in = storage.open(file.location(), file.fileSizeBytes())) {
      ByteBuffer end =
          ByteBuffer.wrap(in.read(Math.max(0, tail), PARQUET_TAIL_BYTES))
              .order(ByteOrder.LITTLE_ENDIAN);
      int footerBytes = end.getInt();
      if (end.getInt() != PARQUET_MAGIC || footerBytes <= 0 || footerBytes > tail) {
        return Optional.of("The file does not end with a Parquet footer.");
      }
      long rows =
          Util.readFileMetaData(new ByteArrayInputStream(in.read(tail - footerBytes, footerBytes)))
              .getNum_rows();
      return rows == file.recordCount()
          ? Optional.empty()
          : Optional.of(
              "The file has %d rows, but the table records %d."
                  .formatted(rows, file.recordCount()));
    } catch (IOException e) {
      return Optional.of("The file's Parquet footer cannot be read: " + e.getMessage());
    }
  }
}
