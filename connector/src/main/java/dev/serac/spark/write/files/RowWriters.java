package dev.serac.spark.write.files;

import dev.serac.format.FileFormat;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.parquet.ParquetSettings;
import dev.serac.spark.avro.AvroRowWriter;
import dev.serac.spark.avro.AvroSettings;
import dev.serac.spark.encode.ParquetRowWriter;
import dev.serac.spark.encode.RowWriter;
import dev.serac.spark.orc.OrcRowWriter;
import dev.serac.spark.orc.OrcSettings;
import dev.serac.spark.write.WriteOptions;
import dev.serac.storage.OutputFile;
import java.io.Serializable;
import java.util.Map;

/** Opens writers of one file format and schema, with one write's settings. */
public final class RowWriters implements Serializable {
  private static final long serialVersionUID = 1L;

  private final FileFormat format;
  private final Schema schema;
  private final ParquetSettings parquet;
  private final OrcSettings orc;
  private final AvroSettings avro;

  public RowWriters(TableMetadata table, WriteOptions options, FileFormat format, Schema schema) {
    this.format = format;
    this.schema = schema;
    // The write's codec is checked only against the format that is written.
    Map<String, String> overrides = options.overrides(format);
    this.parquet = ParquetSettings.of(table, overrides);
    this.orc = OrcSettings.of(table, overrides);
    this.avro = AvroSettings.of(table, overrides);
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

  /** Whether {@link #open} gives a {@link ParquetRowWriter}. */
  public boolean takesBatches() {
    return format == FileFormat.PARQUET && !parquet.shredsVariantsOf(schema);
  }

  public RowWriter open(OutputFile file) {
    return switch (format) {
      case PARQUET -> ParquetRowWriter.open(file, schema, parquet);
      case ORC -> new OrcRowWriter(file, schema, orc);
      case AVRO -> new AvroRowWriter(file, schema, avro);
      case PUFFIN -> throw new IllegalArgumentException("Cannot write rows as " + format);
    };
  }
}
