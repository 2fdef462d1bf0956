package dev.serac.procedures.imports;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.DataFile;
import dev.serac.format.NameMapping;
import dev.serac.format.Schema;
import dev.serac.format.properties.MetricsModes;
import dev.serac.parquet.FooterMetrics;
import dev.serac.parquet.select.ParquetFile;
import dev.serac.spark.orc.OneFileSystem;
import dev.serac.spark.read.file.ReadCounters;
import dev.serac.spark.read.rows.InputFileStream;
import dev.serac.storage.Storage;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** Reads what a manifest needs to know of a file. It runs on executors. */
record Inspector(
    Storage storage, Schema schema, MetricsModes modes, NameMapping mapping, boolean ignoreMissing)
    implements Serializable {
  private static final int AVRO_BUFFER_BYTES = 1 << 20;

  /** A top-level column as a file has it. Its type is only for telling layouts apart. */
  record Column(String name, @Nullable Integer fieldId, String type) implements Serializable {}

  record Inspected(DataFile file, List<Column> columns) implements Serializable {}

  /** Empty for a file that has vanished, if that is allowed. */
  Optional<Inspected> inspect(DataFile file) {
    try {
      return Optional.of(
          switch (file.format()) {
            case PARQUET -> parquet(file);
            case ORC -> orc(file);
            case AVRO -> avro(file);
            case PUFFIN -> throw new IllegalArgumentException("Puffin holds no rows");
          });
    } catch (SeracException e) {
      if (ignoreMissing && e.code() == ErrorCode.FILE_NOT_FOUND) {
        return Optional.empty();
      }
      throw e;
    } catch (IOException | AvroRuntimeException e) {
      throw ImportErrors.unreadable(file.location(), file.format(), e);
    }
  }

  private Inspected parquet(DataFile file) throws IOException {
    // Outside a table a file may be overwritten, so its footer must not come from the cache.
    try (ParquetFile parquet = ParquetFile.open(storage, UUID.randomUUID().toString(), file)) {
      return new Inspected(
          FooterMetrics.describe(parquet, file, schema, modes, mapping),
          parquet.metadata().getSchema().getFields().stream()
              .map(
                  column ->
                      new Column(
                          column.getName(),
                          column.getId() == null ? null : column.getId().intValue(),
                          column.toString()))
              .toList());
    }
  }

  private Inspected orc(DataFile file) throws IOException {
    InputFileStream content = open(file);
    OrcFile.ReaderOptions options =
        OrcFile.readerOptions(new Configuration(false))
            .filesystem(OneFileSystem.reading(content))
            .maxLength(file.fileSizeBytes());
    try (Reader reader = OrcFile.createReader(OneFileSystem.newPath(), options)) {
      TypeDescription struct = reader.getSchema();
      List<Column> columns = new ArrayList<>();
      for (int i = 0; i < struct.getFieldNames().size(); i++) {
        TypeDescription type = struct.getChildren().get(i);
        String id = type.getAttributeValue("iceberg.id");
        columns.add(
            new Column(
                struct.getFieldNames().get(i),
                id == null ? null : Integer.valueOf(id),
                type.toString()));
      }
      return new Inspected(
          file.toBuilder()
              .recordCount(reader.getNumberOfRows())
              .metrics(OrcMetrics.of(reader, schema, modes, mapping))
              .splitOffsets(reader.getStripes().stream().map(StripeInformation::getOffset).toList())
              .build(),
          columns);
    } finally {
      content.release();
    }
  }

  /** Avro has no footer, so its blocks are counted. */
  private Inspected avro(DataFile file) throws IOException {
    InputFileStream content = open(file);
    try (DataFileStream<Object> blocks =
        new DataFileStream<>(
            new BufferedInputStream(content, AVRO_BUFFER_BYTES), new GenericDatumReader<>())) {
      long rows = 0;
      while (blocks.hasNext()) {
        rows += blocks.getBlockCount();
        blocks.nextBlock();
      }
      return new Inspected(
          file.toBuilder().recordCount(rows).build(),
          blocks.getSchema().getFields().stream()
              .map(
                  column ->
                      new Column(
                          column.name(),
                          column.getObjectProp("field-id") instanceof Integer id ? id : null,
                          column.schema().toString()))
              .toList());
    } finally {
      content.release();
    }
  }

  private InputFileStream open(DataFile file) {
    return new InputFileStream(
        storage.open(file.location(), file.fileSizeBytes()), new ReadCounters());
  }
}
