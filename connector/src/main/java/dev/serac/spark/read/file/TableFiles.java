package dev.serac.spark.read.file;

import dev.serac.format.FileFormat;
import dev.serac.format.NameMapping;
import dev.serac.format.PartitionSpec;
import dev.serac.storage.Storage;
import java.io.Serializable;
import java.util.Map;

/**
 * What a task must know of a table to read its files.
 *
 * @param id tells this table from any other in the caches of an executor
 * @param nameMapping for files without field ids; empty if the table has none
 */
public record TableFiles(
    String name,
    String id,
    Storage storage,
    Map<Integer, PartitionSpec> specs,
    NameMapping nameMapping,
    int parquetBatchSize,
    int orcBatchSize)
    implements Serializable {
  int batchSize(FileFormat format) {
    return format == FileFormat.ORC ? orcBatchSize : parquetBatchSize;
  }

  public PartitionSpec spec(int specId) {
    PartitionSpec spec = specs.get(specId);
    if (spec == null) {
      throw FileErrors.unknownSpec(name, specId);
    }
    return spec;
  }
}
