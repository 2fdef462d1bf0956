package dev.serac.spark.read.format;

import dev.serac.spark.read.avro.AvroRows;
import dev.serac.spark.read.file.FileBatches;
import dev.serac.spark.read.file.FileErrors;
import dev.serac.spark.read.file.FileRead;
import dev.serac.spark.read.orc.OrcRows;
import dev.serac.spark.read.parquet.ParquetBatches;
import java.io.IOException;

/** The one place that knows every format of data and delete files. */
final class FileFormats {
  private FileFormats() {}

  static FileBatches open(FileRead read) throws IOException {
    if (read.file().keyMetadata() != null) {
      throw FileErrors.unsupported("it is encrypted, and Serac does not support encryption");
    }
    return switch (read.file().format()) {
      case PARQUET -> ParquetBatches.open(read);
      case ORC -> OrcRows.open(read);
      case AVRO -> AvroRows.open(read);
      case PUFFIN ->
          throw FileErrors.unsupported("Serac reads no rows from " + read.file().format());
    };
  }
}
