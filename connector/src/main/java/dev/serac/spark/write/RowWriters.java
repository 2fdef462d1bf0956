package dev.serac.spark.write;

import dev.serac.format.FileFormat;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.parquet.ParquetSettings;
import dev.serac.spark.encode.ParquetRowWriter;
import dev.serac.spark.encode.RowWriter;
import dev.serac.storage.OutputFile;
import java.io.Serializable;

/** Opens writers of one file format and schema, with one write's settings. */
public final class RowWriters implements Serializable {
  private static final long serialVersionUID = 1L;

  private final FileFormat format;
  private final Schema schema;
  private final ParquetSettings parquet;

  public RowWriters(TableMetadata table, WriteOptions options, FileFormat format, Schema schema) {
    this.format = format;
    this.schema = schema;
    this.parquet = ParquetSettings.of(table, options.overrides(FileFormat.PARQUET));
  }

  public FileFormat format() {
    return format;
  }

  public Schema schema() {
    return schema;
  }

  public ParquetSettings parquetSettings() {
    return parquet;
  }

  public RowWriter open(OutputFile file) {
    return switch (format) {
      case PARQUET -> new ParquetRowWriter(file, schema, parquet);
      case ORC, AVRO, PUFFIN ->
          throw new IllegalArgumentException("Cannot write rows as " + format);
    };
  }
}
